// Tells VS Code how to start Perigee's debug adapter. The rest of the extension is in package.json.
const { spawnSync } = require("node:child_process");
const vscode = require("vscode");

const ADAPTER_ARGUMENTS = ["debug", "--stdio"];

/**
 * VS Code says nothing if an adapter cannot be started, so the executable is tried first.
 * @param {vscode.DebugSession} session
 * @returns {vscode.DebugAdapterExecutable}
 */
function createDebugAdapterDescriptor({ workspaceFolder }) {
  const executable = vscode.workspace.getConfiguration("perigee", workspaceFolder).get("path", "perigee");
  const options = { cwd: workspaceFolder?.uri.fsPath };
  if (spawnSync(executable, [...ADAPTER_ARGUMENTS, "--version"], options).status !== 0) {
    throw new Error(
      `Cannot start "${executable} debug". Give the path of Perigee 0.2 or later in the setting perigee.path.`,
    );
  }
  return new vscode.DebugAdapterExecutable(executable, ADAPTER_ARGUMENTS, options);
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
