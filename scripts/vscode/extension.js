// Tells VS Code how to start Perigee's debug adapter. The rest of the extension is in package.json.
const vscode = require("vscode");

/**
 * @param {vscode.DebugSession} session
 * @returns {vscode.DebugAdapterExecutable}
 */
function createDebugAdapterDescriptor({ workspaceFolder }) {
  const executable = vscode.workspace.getConfiguration("perigee", workspaceFolder).get("path", "perigee");
  return new vscode.DebugAdapterExecutable(executable, ["debug", "--stdio"], { cwd: workspaceFolder?.uri.fsPath });
}

/**
 * With no launch.json, the configuration is empty, and the open folder is played.
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {vscode.DebugConfiguration} configuration
 * @returns {vscode.DebugConfiguration}
 */
function resolveDebugConfiguration(folder, configuration) {
  if (configuration.request) return configuration;
  const program = folder ? "${workspaceFolder}" : "${file}";
  return { ...configuration, type: "perigee", request: "launch", name: "Play", program };
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("perigee", { createDebugAdapterDescriptor }),
    vscode.debug.registerDebugConfigurationProvider("perigee", { resolveDebugConfiguration }),
  );
}

module.exports = { activate };
