import type { Command } from "commander";

type Flags = Readonly<{ project?: boolean }>;

const PROJECT = ["--project", "in the repository's .quorum.yml, not in your own settings"] as const;

export function addConfigCommand(program: Command): void {
  const view = () => import("../config/view.ts");
  const edit = () => import("../config/edit.ts");
  const config = program.command("config").description("Show and change settings");
  config
    .command("show", { isDefault: true })
    .alias("list")
    .description("Show every setting and where its value comes from")
    .action(async () => (await view()).showSettings());
  config
    .command("get")
    .description("Print the value of one setting")
    .argument("<name>")
    .action(async (name: string) => (await view()).printSetting(name));
  config
    .command("set")
    .description("Save a setting")
    .argument("<name>")
    .argument("<value...>", "several for a list")
    .option(...PROJECT)
    .action(async (name: string, values: string[], flags: Flags) => (await edit()).saveSetting(name, values, flags));
  config
    .command("unset")
    .description("Remove a saved setting")
    .argument("<name>")
    .option(...PROJECT)
    .action(async (name: string, flags: Flags) => (await edit()).saveSetting(name, [], flags));
}
