#!/usr/bin/env node
// Bundled alone, as CommonJS, which Node starts fastest. All else is in cli.js, loaded on demand.

// Windows would otherwise look for git and agents in the reviewed repository first.
process.env.NoDefaultCurrentDirectoryInExePath = "1";

import("./main.ts").then(({ main }) => main(process.argv.slice(2)));
