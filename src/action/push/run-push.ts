export async function runPush(_run: unknown): Promise<void> {}
