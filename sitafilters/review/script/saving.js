// The saved glossary. A row that the reviewer wrote says which language it was written for. It then wins in
// that direction and yields in the other, so it can conflict with no other row.
function savedRows() {
  const { columns } = glossary;
  const rows = glossary.rows.map((_, number) => (work.deleted[number] ? null : editedRow(number)));
  for (const name of names.filter(isChecked)) {
    const { source, spelling, type, never } = decided(name);
    const isOld = name.oldRow != null && rows[name.oldRow] && !work.cells[name.oldRow] && source === name.source;
    const row = isOld ? rows[name.oldRow] : glossary.headings.map(() => "");
    const changes = {};
    if (!isOld) changes[name.language] = tidy(source);
    if (never) changes.type = marks.never;
    else {
      if (!isOld || type !== name.type) changes.type = type;
      if (!isOld || tidy(spelling) !== firstGuess(name)) changes[targetOf(name)] = tidy(spelling);
    }
    for (const [column, value] of Object.entries(changes)) row[columns[column]] = value;
    if (Object.keys(changes).length) row[columns.use] = marks.writtenFor[name.language];
    if (!isOld) rows.push(row);
  }
  const kept = rows.filter(Boolean);
  const needless = kept.some((row) => row[columns.use]) ? -1 : columns.use;
  const table = [glossary.headings, ...kept].map((row) => row.filter((_, column) => column !== needless));
  return [...glossary.titles, ...table];
}

function editedRow(number) {
  const [before, row] = [glossary.rows[number], [...cellsOf(number)]];
  const { si, ta, use } = glossary.columns;
  const meaning = (cells) =>
    JSON.stringify([cells[si], cells[ta], cells.some(isNeverCell), cells.some(isUnapprovedCell), cells[use]]);
  if (meaning(row) !== meaning(before) && !Object.values(marks.writtenFor).includes(row[use]))
    row[use] = marks.writtenFor[glossary.first];
  return row;
}

function csvCell(text) {
  // A spreadsheet runs a cell that begins with = + - or @, and may take any of , and ; to begin one.
  // A word joiner in front stops that, cannot be seen, and is dropped when the glossary is read.
  const inert = text.replace(/(^|[,;])([\s"]*)(?=[=+\-@])/g, "$1$2\u2060");
  return `"${inert.replaceAll('"', '""')}"`;
}

function save() {
  const name = names.find((each) => problemOf(each)?.stopsSaving);
  if (name) return edit(name);
  const entry = Object.keys(work.cells).find(entryProblem);
  if (entry) return editEntry(entry);
  const lines = savedRows().map((row) => `${row.map(csvCell).join(",")}\r\n`);
  // Excel needs the byte order mark to take the file for UTF-8.
  const file = new Blob([`\ufeff${lines.join("")}`], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: "glossary.csv" }).click();
}
