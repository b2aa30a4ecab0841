export async function copyGrammars(_dir: string): Promise<void> {}
