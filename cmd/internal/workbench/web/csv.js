// Reads and writes the text of a table, as spreadsheets save and copy it.

const mostCells = 5000; // of a grid; a larger table is edited as text

// parse returns the rows of cells, each as long as it was written, with the line that it begins on.
export function parse(text, separator) {
  const cell = new RegExp(
    `(?:"((?:[^"]|"")*)"(?=[${separator}\\r\\n]|$)|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`,
    "y",
  );
  const rows = [];
  const lines = [];
  let row = null;
  let line = 1;
  while (cell.lastIndex < text.length || row) {
    const [all, quoted, plain, end] = cell.exec(text);
    if (!row) {
      row = [];
      rows.push(row);
      lines.push(line);
    }
    row.push(quoted?.replaceAll('""', '"') ?? plain);
    line += all.match(/\r\n?|\n/g)?.length ?? 0;
    if (end !== separator) row = null;
  }
  return { rows, lines };
}

// gridOf returns a file as a table, or null if it is none, or is too large for a grid.
export function gridOf(path, { text, data }) {
  if (data || !/\.[ct]sv$/i.test(path) || text.length > 50 * mostCells) return null;
  const [, mark, body] = text.match(/^(\uFEFF?(?:sep=.\r?\n)?)(.*)$/s);
  const header = body.match(/^.*[,;\t].*$/m)?.[0] ?? (/\.tsv$/i.test(path) ? "\t" : "");
  const [separator] = [",", ";", "\t"].sort((a, b) => header.split(b).length - header.split(a).length);
  const { rows, lines } = parse(body, separator);
  const width = Math.max(1, ...rows.map((row) => row.length));
  const first = mark.includes("\n") ? 1 : 0;
  return rows.length * width > mostCells
    ? null
    : { mark, separator, rows, width, lines: lines.map((line) => line + first) };
}

export function textOf({ mark, separator, rows }) {
  const quoted = (cell) =>
    cell.includes(separator) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return mark + rows.map((row) => `${Array.from(row, (cell) => quoted(cell ?? "")).join(separator)}\n`).join("");
}
