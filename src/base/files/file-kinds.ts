// What a file is. A name alone may rank a file or keep it from the models, but
// only a lock file's shows that it needs no review.

const byName = (names: string): RegExp => new RegExp(`(^|/)(${names.trim().split(/\s+/).join("|")})$`, "i");
const byExtension = (extensions: string): RegExp =>
  new RegExp(`\\.(${extensions.trim().split(/\s+/).join("|")})$`, "i");

const LOCK_FILE = byName(String.raw`
  package-lock\.json npm-shrinkwrap\.json (pnpm|aube|conda)-lock\.ya?ml bun\.lockb? \.pnp\.(cjs|loader\.mjs) go\.(work\.)?sum
  (yarn|deno|Cargo|Gemfile|gems|composer|symfony|poetry|uv|pdm|pixi|Pipfile|mix|rebar|pubspec|Podfile|flake|devbox|devenv|mise)\.lock
  (Chart|Gopkg|glide|renv|shard|paket|conan|buf|spago|nimble|Berksfile|Puppetfile|berks|requirements(-dev)?)\.lock
  (MODULE\.bazel|stack\.yaml|cabal\.project)\.(lock|freeze) [^/]+\.gemfile\.lock pylock(\.[^./]+)?\.toml packages\.lock\.json
  (Brewfile|Policyfile|jsonnetfile)\.lock\.json devcontainer-lock\.json \.terraform\.lock\.hcl ((settings|buildscript)-)?gradle\.lockfile
  (Package|Cartfile)\.resolved`);

/** The exact names that package managers write. A workflow may be called `conda-lock.yml` too. */
export const isLockFile = (path: string): boolean => LOCK_FILE.test(path) && !path.startsWith(".github/workflows/");

export const BINARY_FILE = byExtension(`
  png jpe?g gif webp avif ico icns bmp tiff? psd pdf docx? xlsx? pptx? zip gz tgz bz2 xz zst 7z rar tar jar war whl
  woff2? ttf otf eot mp[34] m4a mov avi webm wav ogg flac exe dll so dylib class pyc wasm sqlite3? parquet onnx`);

const CREDENTIALS_FILE = byName(String.raw`
  \.env([._-][^/]+|rc)? [^/]+\.env \.netrc \.pypirc \.pgpass \.htpasswd \.git-credentials id_(rsa|dsa|ecdsa|ed25519) [^/]*\.(pem|key|p12|pfx|jks|tfstate)`);

export const holdsCredentials = (path: string): boolean =>
  CREDENTIALS_FILE.test(path) && !/(^|[/._-])(example|sample|template|dist|defaults)(\.env)?$|\.d\.ts$/i.test(path);

const QUOTED_VALUE = /=[ \t]*("(?:[^"\\]|\\.){0,20000}"|'[^']{0,20000}')/gs;
/** A name in capitals that stands alone takes its value from the environment, as in Docker's files. */
const SETTING = /^\s*(export\s+)?([\w.-]+\s*[=:]|[A-Z][A-Z\d_]*\s*$)/;
/** What exports the settings around it, or chooses among them in a template. */
const FRAME = /^\s*(set [+-](a|o allexport)|\{%-? (if|elif|else|endif)\b[^(%]*%\})\s*$/;
const DIRENV_DIRECTIVE = /^\s*(use|layout|dotenv\w*|source_(up|env)\w*|watch_\w+|PATH_add|strict_env)\b[^;|&]*$/;

/** Of a file with such a name: its content is keys or settings, and no code. */
export function holdsOnlyCredentials(path: string, lines: readonly string[]): boolean {
  if (/(^|\/)\.(netrc|pypirc|pgpass|htpasswd|git-credentials)$|\.tfstate$/i.test(path)) return true;
  if (SOURCE_FILE.test(path)) return false;
  const text = lines.join("\n");
  if (!/env[^/]*$/i.test(path)) return /^-----BEGIN /m.test(text) || /^(\s*\{|[\w+/=:.@#\s-]*$)/.test(text);
  // A shell runs `$(…)` even inside double quotes.
  if (/^[^#'\n]*(\$\(|`)/m.test(text)) return false;
  return text
    .replace(QUOTED_VALUE, "=")
    .split("\n")
    .every((line) => /^\s*(#|$)/.test(line) || [SETTING, FRAME, DIRENV_DIRECTIVE].some((form) => form.test(line)));
}

export const SOURCE_FILE = byExtension(`
  [cm]?[jt]sx? vue svelte astro pyi? go rs java kts? scala groovy cs fs vb rb php swift mm? c cc cpp cxx h hpp dart exs? erl
  hs ml clj lua pl pm r jl zig nim sol sql (ba|z)?sh ps1 bat cmd tf`);

export const PROSE_FILE = byExtension("mdx? markdown rst txt adoc po svg csv");

export const TEST_FILE =
  /(^|\/)(tests?|__tests__|specs?|e2e|fixtures?|testdata|examples?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/;

const OTHER_TEXT_FILE = byExtension("ya?ml json toml ini cfg conf xml html? s?css ps[dm]1 reg rc gradle properties");

/** Of a file with a NUL byte: its name or the rest of its start says that it is text all the same. */
export function mayBeText(path: string, start: Buffer): boolean {
  if (SOURCE_FILE.test(path)) return true;
  const text = start.toString("latin1");
  const rest = text.replaceAll("\0", "");
  if (!/\S/.test(rest) || /[^\t-\r -\xff]/.test(rest)) return text.startsWith("#!");
  return (
    text.startsWith("#!") || OTHER_TEXT_FILE.test(path) || PROSE_FILE.test(path) || rest.length > 0.97 * text.length
  );
}

export const isLfsPointer = (lines: readonly string[]): boolean =>
  lines[0] === "version https://git-lfs.github.com/spec/v1" &&
  lines.slice(1).every((line) => /^(oid \w+:\w+|size \d+|ext-\S+ \w+:\w+|)$/.test(line));

/** The one common binary format whose start need not hold a NUL. */
export const isPdf = (path: string, lines: readonly string[]): boolean =>
  /\.(pdf|ai)$/i.test(path) && /^%PDF-\d/.test(lines[0] ?? "");

/** An SVG image that runs nothing, and is too long to have been typed. */
export function isDrawing(path: string, lines: readonly string[]): boolean {
  if (!/\.svg$/i.test(path)) return false;
  const text = lines.join("\n");
  const isActive = /<(\w+:)?(script|foreignObject)|\son\w+\s*=|javascript:|<!ENTITY[^>]{0,200}SYSTEM/i.test(text);
  return text.length > 20_000 && text.includes("<svg") && !isActive;
}
