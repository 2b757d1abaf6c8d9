/** The worker: starts Pyodide from the site's own files, and hands each call to plystep_app/site/inside.py. */

const AT_START = ["emscripten.bin", "python.bin", "standard.bin", "packages.bin"];

/** @type {((path: string, body: string) => any) | undefined} */
let call;
let lacksPackage = false;

/** @param {WorkerNews} news */
function tell(news) {
  postMessage(news);
}

addEventListener("message", async ({ data }) => {
  try {
    if (call) tell(answer(call, data.path, data.body));
    else {
      call = await start(data.home, data.sizes);
      tell({ type: "started" });
    }
  } catch (error) {
    console.warn(error);
    tell({ type: "failed", isOutOfMemory: /memory/i.test(String(error)) });
  }
});

/**
 * @param {(path: string, body: string) => any} inside
 * @param {string} path
 * @param {string} body
 * @returns {WorkerNews}
 */
function answer(inside, path, body) {
  lacksPackage = false;
  const reply = inside(path, body);
  const [status, type, bytes] = reply.toJs();
  reply.destroy();
  if (!lacksPackage) return { type: "reply", status, content: new Blob([bytes], { type }) };
  const msg = "A part of Python that this needs could not be loaded. Check the connection, and try again.";
  return { type: "reply", status: 503, content: new Blob([JSON.stringify({ detail: [{ msg, loc: [] }] })]) };
}

/**
 * @param {string} home the runtime's folder
 * @param {Record<string, number>} sizes
 */
async function start(home, sizes) {
  const total = AT_START.reduce((sum, name) => sum + sizes[name], 0);
  let received = 0;
  const [emscripten, python, standard, packages] = AT_START.map((name) =>
    download(home + name, (bytes) => {
      received += bytes;
      tell({ type: "progress", what: "Python", share: received < total ? received / total : undefined });
    }),
  );
  const [{ loadPyodide }, script, wasm, library, archive, settings] = await Promise.all([
    import(`${home}pyodide.js`),
    emscripten.then((body) => unpacked(body, "text/javascript").blob()),
    python.then((body) => unpacked(body, "application/wasm").blob()),
    standard.then((body) => unpacked(body, "application/zip").blob()),
    packages.then((body) => unpacked(body, "application/zip").arrayBuffer()),
    download(`${home}settings.json`).then((body) => new Response(body).text()),
  ]);
  // Pyodide fetches its WebAssembly by a fixed name, and has no option to be handed it.
  const fetchFromHost = fetch;
  self.fetch = (url, how) =>
    fetchFromHost(String(url).endsWith(".wasm") ? URL.createObjectURL(wasm) : url, how);
  const pyodide = await loadPyodide({
    indexURL: home,
    stdLibURL: URL.createObjectURL(library),
    createPyodideModule: (await import(URL.createObjectURL(script))).default,
  });
  const extractDir = pyodide.pyimport("site").getsitepackages().get(0);
  pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.pyimport("inside").start(settings, (/** @type {string} */ name) => {
    tell({ type: "progress", what: name.replace(".zip", "") });
    pyodide.unpackArchive(downloadAtOnce(home + name), "zip", { extractDir });
    tell({ type: "progress" });
  });
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} [count]
 */
async function download(url, count) {
  // The folder is named for its contents, so whatever the browser has kept is right.
  const reply = await fetch(url, { cache: "force-cache" });
  if (!reply.ok || !reply.body) throw new Error(`${url}: HTTP ${reply.status}`);
  return reply.body.pipeThrough(
    new TransformStream({
      transform(chunk, onward) {
        count?.(chunk.length);
        onward.enqueue(chunk);
      },
    }),
  );
}

/**
 * @param {ReadableStream} body
 * @param {string} type
 */
function unpacked(body, type) {
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}

/**
 * Python is in the middle of an import, and cannot wait for a promise. Only this worker is held up.
 * @param {string} url
 */
function downloadAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  lacksPackage = true;
  request.send();
  if (request.status !== 200) throw new Error(`${url}: HTTP ${request.status}`);
  lacksPackage = false;
  return request.response;
}
