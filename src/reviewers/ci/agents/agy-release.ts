/** Agy is not on npm, and its install script takes no version, so we pin Google's own archives. */
export const AGY_VERSION = "1.5.12";

const FOLDER = `https://storage.googleapis.com/antigravity-public/antigravity-cli/${AGY_VERSION}-5281398513336320`;

export type Archive = Readonly<{ url: string; sha256: string; member: string }>;

const archive = (path: string, sha256: string): Archive => ({
  url: `${FOLDER}/${path}`,
  sha256,
  member: "antigravity",
});

/** By Node's platform and architecture. */
export const AGY_ARCHIVES: Readonly<Record<string, Archive>> = {
  "linux-x64": archive(
    "linux-x64/cli_linux_x64.tar.gz",
    "0f0cb851cdc9fbedd50432570aa6ae9c4c398b9ea3f1e23e7776f707643c5b3e",
  ),
  "linux-arm64": archive(
    "linux-arm/cli_linux_arm64.tar.gz",
    "594046de1b91561f7fe16476365e3843038ecca56f5f59af45cf9d3091e43bd4",
  ),
  "darwin-x64": archive(
    "darwin-x64/cli_mac_x64.tar.gz",
    "934b7023768637cd2f827bcb76b0c38875a8beb3502845ef1daa2f125cf458f0",
  ),
  "darwin-arm64": archive(
    "darwin-arm/cli_mac_arm64.tar.gz",
    "fa2bb0e6646db70e6610ed41382f9ff23e260b8f649427c4ef1361aaa8a8dbcb",
  ),
};
