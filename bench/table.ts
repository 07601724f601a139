// Tables of text, drawn for a terminal or as Markdown.

export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** How many columns at the left hold words. The rest hold numbers: a terminal aligns them right. */
  readonly labelColumns: number;
  readonly rows: readonly (readonly string[])[];
  readonly notes?: readonly string[];
}

export type Grid = Pick<Table, 'columns' | 'rows' | 'notes'>;

/** Three significant digits, or more to avoid an exponent: 0.312, 9.04, 120, 1380. */
export function figure(value: number): string {
  return Math.abs(value) >= 999.5 ? value.toFixed(0) : value.toPrecision(3);
}

/** For a headline: 1.27, 5.4, 58. */
export function roundRatio(ratio: number): string {
  return ratio.toFixed(ratio < 2 ? 2 : ratio < 20 ? 1 : 0);
}

export function toText({ title, columns, labelColumns, rows, notes = [] }: Table): string {
  const widths = columns.map((name, i) =>
    Math.max(name.length, ...rows.map((row) => row[i]?.length ?? 0)),
  );
  const line = (cells: readonly string[]): string =>
    widths
      .map((width, i) => (cells[i] ?? '')[i < labelColumns ? 'padEnd' : 'padStart'](width))
      .join('  ')
      .trimEnd();
  const rule = widths.map((width) => '─'.repeat(width));
  return [title, line(columns), line(rule), ...rows.map(line), ...notes].join('\n');
}

/** The title is left to the caller, which knows the level of the heading. */
export function toMarkdown({ columns, rows, notes = [] }: Grid): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const rule = columns.map(() => '---');
  const table = [line(columns), line(rule), ...rows.map(line)].join('\n');
  return notes.length > 0 ? `${table}\n\n${notes.map((note) => `- ${note}`).join('\n')}` : table;
}
