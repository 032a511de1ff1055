// The rows of the glossaries that the page was given.
const ROWS_AT_ONCE = 100;
const LONG_CELL = 50; // characters
const isNeverCell = (cell) => marks.neverCells.includes(cell.trim());
const isUnapprovedCell = (cell) => cell.trim() === marks.unapproved;
const headingOf = (column) => glossary.headings[column] || `column ${column + 1}`;

function showGlossary(limit = ROWS_AT_ONCE) {
  const wanted = keyOf(find("#search").value).toLowerCase();
  const found = [...glossary.rows.keys()].filter((number) => {
    const text = cellsOf(number).join(" ");
    return (text.trim() || work.cells[number]) && (!wanted || keyOf(text).toLowerCase().includes(wanted));
  });
  find("#entries").replaceChildren(...found.slice(0, limit).map(entryOf));
  find("#found").textContent = plural(found.length, "row");
  Object.assign(find("#more"), { hidden: found.length <= limit, onclick: () => showGlossary(limit + ROWS_AT_ONCE) });
}

function entryOf(number) {
  const entry = fromTemplate("#entry");
  const refresh = () => {
    const isDeleted = Boolean(work.deleted[number]);
    entry.querySelectorAll("textarea").forEach((field) => (field.disabled = isDeleted));
    find(".approve", entry).hidden = isDeleted || !cellsOf(number).some(isUnapprovedCell);
    find(".delete", entry).textContent = isDeleted ? "Keep" : "Delete";
    find(".problem", entry).textContent = entryProblem(number);
  };
  cellsOf(number).forEach((value, column) => {
    if (column === glossary.columns.use && !value) return;
    const field = make("textarea", { value, rows: 1, spellcheck: false });
    field.ariaLabel = `${headingOf(column)} of row ${number + 1}`;
    field.oninput = () => {
      work.cells[number] = cellsOf(number).with(column, field.value);
      refresh();
      storeWork();
    };
    const className = value.length > LONG_CELL ? "long" : "";
    find(".cells", entry).append(make("label", { className }, make("small", {}, headingOf(column)), field));
  });
  find(".approve", entry).onclick = () => {
    work.cells[number] = cellsOf(number).map((cell) => (isUnapprovedCell(cell) ? "approved" : cell));
    entry.replaceWith(entryOf(number));
    storeWork();
    find(`#entry-${number} ~ li .approve:not([hidden])`)?.focus();
  };
  find(".delete", entry).onclick = () => {
    if (work.deleted[number]) delete work.deleted[number];
    else work.deleted[number] = true;
    refresh();
    storeWork();
  };
  entry.id = `entry-${number}`;
  refresh();
  return entry;
}

// Only what the reviewer typed is judged: an old cell is kept whatever it holds.
function entryProblem(number) {
  if (work.deleted[number]) return "";
  const wrong = Object.keys(LANGUAGES).find((language) => {
    const column = glossary.columns[language];
    const cell = cellsOf(number)[column];
    return cell !== glossary.rows[number][column] && tidy(cell) && !isNeverCell(cell) && !isSpelling(cell, language);
  });
  return wrong ? askForLetters(wrong) : "";
}

function editEntry(number) {
  find("#search").value = cellsOf(number).join(" ");
  showView("glossary");
  find(`#entry-${number} textarea`).focus();
}
