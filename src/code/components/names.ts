export const camelCase = (name: string): string => name.replace(/-+(\w?)/g, (_, next: string) => next.toUpperCase());

export const pascalCase = (name: string): string => camelCase(`-${name}`);

export const kebabCase = (name: string): string => name.replace(/\B(?=[A-Z])/g, "-").toLowerCase();
