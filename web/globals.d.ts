// What wasm_exec.js, from the Go toolchain, defines.
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// Handed to the Go program as it starts; see wasm/main.go.
declare var motionyardShim: object;

// The page's public interface; see docs/embedding.md.
declare var motionyard: object;

declare module "*wasm_exec.js";
