// A phone's Back gesture should close a sheet, not leave the scoreboard, so an open sheet has an entry in the
// browser's history. The entry outlives a sheet that is closed by a tap: going back for it would race the next sheet.

/** @param {() => void} close */
export function closeOnBack(close) {
  addEventListener("popstate", close);
}

export function expectBack() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
}
