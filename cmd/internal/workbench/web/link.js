// Carries the whole work in a link's fragment, which a browser sends to no server.

import { fromBase64, toBase64 } from "./dom.js";

// Chat and mail programs escape the equals sign, and add punctuation or keys of their own.
const marked = /^#\/?work(?:=|%(?:25)*3D)((?:[\w-]|%2D|%5F)*)/i;
const mostBytes = 32 << 20; // unpacked

export const isLink = (fragment) => marked.test(fragment);

export async function pack(work) {
  const packed = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return `${location.origin}${location.pathname}#work=${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

// unpack returns the work in a link's fragment, or null. Anyone may have written it.
export async function unpack(fragment) {
  try {
    const bytes = fromBase64(decodeURIComponent(fragment.match(marked)[1]).replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const bounded = new TransformStream({
      transform(chunk, out) {
        size += chunk.length;
        if (size > mostBytes) out.error();
        else out.enqueue(chunk);
      },
    });
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
    const reader = unpacked.pipeThrough(new TextDecoderStream()).getReader();
    let json = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) json += part.value;
    const { study, files, address } = JSON.parse(json);
    const file = ([path, { text, data }]) => [path, { text: string(text), ...(data && { data: string(data) }) }];
    return {
      study: string(study),
      address: string(address),
      files: Object.fromEntries(Object.entries(files).map(file)),
    };
  } catch {
    return null;
  }
}

function string(value) {
  if (typeof value !== "string") throw new TypeError("not text");
  return value;
}
