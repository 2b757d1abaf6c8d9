/** Dragging, pinching, scrolling and tapping on the drawing. */

const DRAG_PIXELS = 5;

/**
 * @param {HTMLElement} surface
 * @param {object} actions
 * @param {(dx: number, dy: number) => void} actions.pan
 * @param {(factor: number, x: number, y: number) => void} actions.zoom
 * @param {(target: Element) => void} actions.tap
 */
export function listenForGestures(surface, { pan, zoom, tap }) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  /** @type {Element | undefined} what was pressed, until the press turns into a drag */
  let pressed;

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pressed = pointers.size === 0 && event.target instanceof Element ? event.target : undefined;
    pointers.set(event.pointerId, pointOf(event));
    surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = pointOf(event);
    if (pressed && Math.hypot(now.x - before.x, now.y - before.y) < DRAG_PIXELS) return;
    pressed = undefined;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) {
      const span = (/** @type {typeof now} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      zoom(span(now) / span(before), (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
  });

  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && pressed) tap(pressed);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  surface.addEventListener(
    "wheel",
    (event) => {
      const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      // In another page, the wheel scrolls that page, and zooming takes Ctrl.
      if (surface.closest(".guest") && !isSideways && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { x, y } = pointOf(event);
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      // A trackpad's pinch arrives as a small scroll with Ctrl held.
      const rate = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 0.01 : 0.002;
      if (isSideways) pan(-event.deltaX * pixels, 0);
      else zoom(Math.exp(-event.deltaY * pixels * rate), x, y);
    },
    { passive: false },
  );
}
