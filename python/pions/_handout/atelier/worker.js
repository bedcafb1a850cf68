// Python, in a worker that the page ends to stop any loop. Its first message brings every file.
let atelier;

async function start({ parts, given }) {
  const text = (name) => new TextDecoder().decode(parts[name]);
  // Pyodide fetches its own files, and there is no network.
  self.fetch = async (address) => {
    const type = { "Content-Type": "application/wasm" };
    return new Response(parts[String(address).split("/").pop()], { headers: type });
  };
  (0, eval)(`${text("pyodide.asm.js")}\n${text("pyodide.js")}`);
  const python = await loadPyodide({
    indexURL: "https://pions.invalid/",
    lockFileContents: text("lock.json"),
    env: { PYTHONHASHSEED: "0", HOME: "/atelier" },
  });
  python.unpackArchive(parts["pions.zip"], "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  for (const [name, content] of Object.entries(given)) {
    python.FS.mkdirTree(`/atelier/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/atelier/${name}`, new Uint8Array(content));
  }
  python.runPython("import os, sys; os.chdir('/atelier'); sys.path.remove(''); sys.dont_write_bytecode = True");
  atelier = python.pyimport("pions._atelier");
  return {};
}

self.onmessage = async ({ data }) => {
  try {
    postMessage(atelier ? JSON.parse(atelier[data.action](JSON.stringify(data))) : await start(data));
  } catch (error) {
    postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};
