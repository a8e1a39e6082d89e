// Shows in the status bar how far the extensions have got, so that no test has to sleep.
// All extensions share one process, which gets the editor's events in order.

const { commands, window, workspace } = require("vscode");

exports.activate = () => {
  const item = window.createStatusBarItem("state");
  const state = { presses: 0, list: "" };
  const show = () => {
    const settings = workspace.getConfiguration("probe");
    item.text = JSON.stringify({ ...state, ...settings });
    item.show();
  };
  commands.registerCommand("probe.answer", (list) => {
    state.presses++;
    state.list = list || "";
    show();
  });
  workspace.onDidChangeConfiguration(show);
  show();
};
