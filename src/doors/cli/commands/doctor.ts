import { type Command, Option } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";

export function addDoctorCommand(program: Command): void {
  const command = program.command("doctor").description("Check which reviewers work, and how to mend the others");
  addSettingFlags(command, ["reviewers", "effort", "timeout"])
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .action(async ({ format }: Readonly<{ format: string }>) => {
      const { runDoctor } = await import("../run/doctor.ts");
      await runDoctor(givenSettings(command), format === "json");
    });
}
