// The page's handle on the worker. It starts on first use and runs one request at a time.

export class Stopped extends Error {}

export class Python {
  #worker;
  #reject;
  #files = new Map();
  #unsent = [];

  constructor(address, onStatus) {
    Object.assign(this, { address, onStatus });
  }

  /** Put a File in Python's working folder, now and after any restart. */
  addFile(file) {
    this.#files.set(file.name, file);
    this.#unsent.push(file);
  }

  /** Resolves to whether the code finished without an exception. */
  run(source, onOutput) {
    if (!this.#worker) {
      this.#worker = new Worker(this.address, { type: "module" });
      this.#unsent = [...this.#files.values()];
    }
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      this.#worker.onerror = (event) => this.stop(new Error(event.message));
      this.#worker.onmessage = ({ data }) => {
        if (data.output) onOutput(data.output);
        else if (data.status) this.onStatus(data.status, data.progress);
        else if (data.fatal) this.stop(new Error(data.fatal));
        else resolve(data.ok);
      };
      this.#worker.postMessage({ source, files: this.#unsent.splice(0) });
    });
  }

  /** Interrupting needs headers that a static host will not send, so this ends the worker. */
  stop(reason = new Stopped()) {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#reject(reason);
  }
}
