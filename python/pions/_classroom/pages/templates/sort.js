const table = document.getElementById("notes");
const headers = [...table.tHead.rows[0].cells];
const listOrder = [...table.tBodies[0].rows];
const collator = new Intl.Collator("fr", { numeric: true });

function sortBy(header, sign) {
  const value = (row) => row.cells[header.cellIndex].dataset.value;
  const compare = header.cellIndex === 0 ? collator.compare : (a, b) => a - b;
  const rows = [...listOrder];
  // Blank cells stay last in both directions.
  rows.sort((a, b) => !value(a) - !value(b) || sign * compare(value(a), value(b)));
  table.tBodies[0].append(...rows);
  headers.forEach((each) => each.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
  // The history keeps it, for the way back from a student's page.
  history.replaceState({ column: header.cellIndex, sign }, "");
}

for (const header of headers) {
  header.querySelector("button")?.addEventListener("click", () => {
    sortBy(header, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
  });
}

if (headers[history.state?.column]?.querySelector("button")) {
  sortBy(headers[history.state.column], history.state.sign);
}
