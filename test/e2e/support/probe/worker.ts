const EMPTY_WASM_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

new WebAssembly.Module(EMPTY_WASM_MODULE);
postMessage(new Function("return 6 * 7")());
