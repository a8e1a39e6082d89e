/**
 * Reads and writes the `foreword` section of VS Code's settings.
 *
 * What a workspace may not set is checked here too: VS Code enforces the scopes in package.json
 * only on a setting's full name, not on one nested in an object.
 */

import { resolve } from "node:path";
import { ConfigurationTarget, workspace } from "vscode";
import { contributes } from "../package.json";

export const SECTION = "foreword";

const SERVER_SETTINGS: [string, { type: string; scope?: string }][] = contributes.configuration
  .filter(({ id }) => id === "server")
  .flatMap(({ properties }) => Object.entries(properties));

const section = () => workspace.getConfiguration(SECTION);
const userValue = (key: string) => section().inspect(key)?.globalValue;
const nearestValue = (key: string) => section().inspect(key)?.workspaceValue ?? userValue(key);

export const showsPopup = () => section().get("display") !== "ghostText";
export const showsGhostText = () => ["ghostText", "both"].includes(section().get("display", ""));
export const serverPath = () => `${userValue("serverPath") ?? ""}`;

/** Only what the user has set, so that config.toml decides the rest. */
export function serverSettings(): Record<string, unknown> {
  const entries = SERVER_SETTINGS.map(([name, { scope }]) => {
    const key = name.slice(SECTION.length + 1);
    const read = scope === "machine" ? userValue : (READERS[key] ?? nearestValue);
    return [key, read(key)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Writes to the user's settings, unless a workspace setting would override them. */
export async function change(key: string, value: unknown): Promise<void> {
  const blocked = (section().inspect(key)?.workspaceValue ?? value) !== value;
  const target = blocked ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await section().update(key, value, target);
}

/** The values set by the workspace, and by each folder in it. */
function workspaceValues(key: string): unknown[] {
  const folderValues = (workspace.workspaceFolders ?? []).map(
    ({ uri }) => workspace.getConfiguration(SECTION, uri).inspect(key)?.workspaceFolderValue,
  );
  const values = [section().inspect(key)?.workspaceValue, ...folderValues];
  return values.filter((value) => value !== undefined);
}

function onlySwitchedOff(key: string): unknown {
  return workspaceValues(key).some((value) => value !== true) ? false : userValue(key);
}

function addedUp(key: string): unknown {
  const patterns = [userValue(key) ?? [], ...workspaceValues(key)].flat();
  return patterns.length > 0 ? [...new Set(patterns)] : undefined;
}

/** "./model" is relative to the workspace; a bare "de" is the name of a language. */
function model(key: string): unknown {
  const value = workspace.isTrusted ? nearestValue(key) : userValue(key);
  const folder = workspace.workspaceFolders?.[0]?.uri.fsPath;
  const isPath = typeof value === "string" && /^[^~].*[\\/]/.test(value);
  return folder && isPath ? resolve(folder, value) : value;
}

// A workspace can only tighten privacy. That covers `enabled`, which stops learning too.
const READERS: Record<string, (key: string) => unknown> = {
  enabled: onlySwitchedOff,
  "learning.enabled": onlySwitchedOff,
  "learning.exclude": addedUp,
  model,
};
