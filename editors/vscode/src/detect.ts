// Tells a text file that holds levels from any other, without starting the server.

const SOKOBAN_ROW = /^[-_\s\d(]*[#*][-_\s\d()#@+$*.]*$/;
const NUMBER_ROW = /^[\s,[\]{}]*[\d_][\d_\s,[\]{}]*$/;

export function detectLanguage(lines: string[]): "sokoban" | "sliding-puzzle" | undefined {
  const rows = lines.flatMap((line) => line.split("|"));
  if (runsOf(SOKOBAN_ROW, rows).some(isSokobanBoard)) return "sokoban";
  const grids = runsOf(NUMBER_ROW, lines);
  if (grids.some(isTileBoard)) return "sliding-puzzle";
  const hasKey = lines.some((line) => /^\s*(goals:\s*\(\d|legend:.*=\s*wall)/i.test(line));
  return hasKey && grids.some((grid) => grid.length >= 3) ? "sokoban" : undefined;
}

/** The groups of consecutive lines that match. */
function runsOf(pattern: RegExp, lines: string[]): string[][] {
  const runs: string[][] = [[]];
  for (const line of lines) {
    if (pattern.test(line)) runs.at(-1)?.push(line);
    else runs.push([]);
  }
  return runs;
}

function isSokobanBoard(rows: string[]): boolean {
  const squares = rows.join("");
  return rows.length >= 3 && [/#/, /[@+]/, /[$*]/].every((needed) => needed.test(squares));
}

/** Whether the rows, less a leading size line, are a rectangle of the numbers from 0, each once. */
function isTileBoard(lines: string[]): boolean {
  const rows = lines.map((line) => line.replaceAll("_", "0").match(/\d+/g)?.map(Number) ?? []);
  if (rows[0]?.length === 1) rows.shift();
  const width = rows[0]?.length ?? 0;
  const tiles = rows.flat().sort((a, b) => a - b);
  return (
    rows.length >= 2 &&
    width >= 2 &&
    rows.every((row) => row.length === width) &&
    tiles.every((tile, index) => tile === index)
  );
}
