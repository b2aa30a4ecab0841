import { type Environment, variable } from "../../base/environment.ts";

const PASSED_ON = new RegExp(
  `^(${[
    "PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PROGRAMFILES|CI|LANG|LC_\\w+|TZ",
    "(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|NPM_CONFIG_REGISTRY|PIP_INDEX_URL|GOPROXY",
    "JAVA_HOME|GOROOT|DOTNET_ROOT|ANDROID_HOME|RUSTUP_HOME|VIRTUAL_ENV|LD_LIBRARY_PATH",
  ].join("|")})$`,
  "i",
);

/** For a program that must get no credential: where the tools and the network are, and a home of its own. */
export function bareEnvironment(env: Environment, home: string): Environment {
  const passed = Object.entries(env).filter(([name]) => PASSED_ON.test(name) && variable(env, name));
  const folders = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"];
  return Object.fromEntries([...passed, ...folders.map((name) => [name, home])]);
}
