// Fetches and compiles the program, and meanwhile tells a newcomer what the wait is for.

export async function compile() {
  const notice = document.createElement("p");
  const bar = document.createElement("progress");
  notice.append("Loading the program…", document.createElement("br"), bar);
  notice.style.cssText = "position: fixed; inset: 45% 1rem auto; text-align: center; pointer-events: none";
  document.body.append(notice);
  try {
    const response = await fetch(new URL("spellcurve.wasm.gzip", import.meta.url));
    const size = Number(response.headers.get("Content-Length"));
    let arrived = 0;
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived += chunk.length;
        if (arrived <= size) bar.value = arrived / size;
        else bar.removeAttribute("value");
        next.enqueue(chunk);
      },
    });
    const program = await unzipped(response.body.pipeThrough(counter));
    return await WebAssembly.compileStreaming(
      new Response(program, { headers: { "Content-Type": "application/wasm" } }),
    );
  } finally {
    notice.remove();
  }
}

// unzipped goes by the first byte, since some hosts have the browser unzip the file on its way.
async function unzipped(stream) {
  const gzipMark = 0x1f;
  const [peeked, whole] = stream.tee();
  const reader = peeked.getReader();
  const { value } = await reader.read();
  reader.cancel();
  return value[0] === gzipMark ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}
