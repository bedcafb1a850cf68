// Runs notebook cells in Pyodide: in Basthon's own kernel if one is given, else in the bare runtime.
// Reads a job as JSON on standard input, and prints what each cell showed.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

console.log = console.error;
const job = JSON.parse(readFileSync(0, "utf8"));
const { loadPyodide } = await import(`${job.pyodide}/pyodide.mjs`);
const pyodide = await loadPyodide();
await pyodide.loadPackage(job.packages, { messageCallback() {} });
for (const file of job.uploads) pyodide.FS.writeFile(basename(file), readFileSync(file));

let cell;
let entries = 0;
const print = (text) => void (cell.printed += text);
const type = () => job.keyboard[entries++ % job.keyboard.length];

function bareKernel() {
  const write = (bytes) => (print(Buffer.from(bytes).toString()), bytes.length);
  pyodide.setStdout({ write });
  pyodide.setStdin({ stdin: type });
  return async (code) => {
    await pyodide.runPythonAsync(code);
    pyodide.runPython("import sys; sys.stdout.flush()");
  };
}

function basthonKernel() {
  // What the kernel expects of the page around it.
  globalThis.pyodide = pyodide;
  globalThis.basthon = {
    version: () => "",
    syncCommSupport: () => true,
    isLegacy: () => false,
    input: type,
    sleep() {},
    display: (bundle) => cell.displayed.push(bundle),
  };
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(new Uint8Array(readFileSync(job.basthon)), "tar", { extractDir });
  const kernel = pyodide.pyimport("basthon").__kernel__;
  kernel.start();
  return async (code) => {
    if (code === null) return kernel.restart();
    const outcome = await kernel.eval(code, print, print, {});
    if (typeof outcome === "string") throw new Error(outcome);
    const [lastValue] = outcome.toJs({ dict_converter: Object.fromEntries });
    if (lastValue) cell.displayed.push(lastValue);
  };
}

const run = job.basthon ? basthonKernel() : bareKernel();
const cells = [];
for (const code of job.cells) {
  cells.push((cell = { printed: "", displayed: [] }));
  try {
    await run(code);
  } catch (error) {
    console.error(`${code}\n\n${cell.printed}\n${error.message}`);
    process.exit(1);
  }
}
process.stdout.write(JSON.stringify(cells));
