#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Command, CommanderError } from "commander";
import { InputError } from "@/lib/formats/input-error";
import { packagePath } from "@/lib/installation/package-path";
import { VERSION } from "@/lib/installation/version";
import { withFlagHint } from "./read-flags";

const BAD_INPUT = 2;

interface CommandModule {
  register(program: Command): void;
}

async function run(): Promise<void> {
  const program = new Command("aftermap")
    .description("Post-earthquake damage maps from station records and field surveys")
    .version(VERSION)
    .exitOverride();

  // Loading only the command that was asked for keeps start-up short.
  const files = readdirSync(packagePath("dist", "commands"));
  const asked = `${process.argv[2]}.js`;
  for (const file of files.includes(asked) ? [asked] : files) {
    const command: CommandModule = await import(pathToFileURL(packagePath("dist", "commands", file)).href);
    command.register(program);
  }
  await program.parseAsync();
}

try {
  await run();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    console.error(error instanceof InputError ? withFlagHint(error.message, error.needs) : error);
    process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
  }
}
