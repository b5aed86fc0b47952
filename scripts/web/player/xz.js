// Browsers cannot decompress xz by themselves, so this drives liblzma in unxz.wasm.

const BUFFER_SIZE = 65536;
const MORE_TO_COME = 0;
const FINISHED = 1;

/** @typedef {{ memory: WebAssembly.Memory, start: () => number, decompress: (size: number) => number }} Unxz */

/**
 * @param {Response} program unxz.wasm
 * @returns {Promise<TransformStream<Uint8Array, Uint8Array>>}
 */
export async function createXzDecompressor(program) {
  /** @type {TransformStreamDefaultController<Uint8Array>} */
  let output;
  /** @type {(address: number, size: number) => void} */
  const takeOutput = (address, size) => output.enqueue(memory.slice(address, address + size));
  const { instance } = await WebAssembly.instantiate(await program.arrayBuffer(), { page: { takeOutput } });
  const unxz = /** @type {Unxz} */ (instance.exports);
  const memory = new Uint8Array(unxz.memory.buffer);
  const input = unxz.start();
  let status = MORE_TO_COME;
  return new TransformStream({
    start: (controller) => void (output = controller),
    transform(piece) {
      for (let at = 0; at < piece.length && status === MORE_TO_COME; at += BUFFER_SIZE) {
        const part = piece.subarray(at, at + BUFFER_SIZE);
        memory.set(part, input);
        status = unxz.decompress(part.length);
      }
    },
    flush() {
      if (status !== FINISHED) throw new Error("the xz stream is damaged");
    },
  });
}
