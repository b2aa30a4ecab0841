// Prompts and tree-sitter queries are bundled as text.
declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.scm" {
  const text: string;
  export default text;
}
