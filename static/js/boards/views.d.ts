// A page cannot list a folder, so plystep/assets.py writes views.js from the files in games/.

export const VIEWS: Map<string, () => Promise<{ view: BoardView }>>;
