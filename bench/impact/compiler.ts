import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { remember } from "../../src/base/collections.ts";
import type { Project } from "./project.ts";

/** TypeScript 5's language service over all of a project's TypeScript files. Version 7 has none for JavaScript. */
export function openCompiler(project: Project, typescriptFolder: string, tsconfig: string) {
  const ts = createRequire(import.meta.url)(resolve(typescriptFolder));
  const pathOf = (file: string) => join(project.root, file);
  const configs = new Map();
  const configAt = (path: string) =>
    remember(configs, path, () =>
      ts.parseJsonConfigFileContent(ts.readConfigFile(path, ts.sys.readFile).config, ts.sys, dirname(path)),
    );
  const { options, fileNames } = configAt(pathOf(tsconfig));
  // A declaration file that the project leaves out may declare a module that hides the real one.
  const files = project
    .git("ls-files", "-z", "*.ts", "*.tsx", "*.mts")
    .split("\0")
    .filter((file) => file && (!file.endsWith(".d.ts") || fileNames.includes(pathOf(file))));
  const resolutions = ts.createModuleResolutionCache(project.root, (name) => name, options);

  /** As in an editor, a file in a project of its own follows that project's `paths`. */
  function resolveImport(name: string, from: string) {
    const found = ts.resolveModuleName(name, from, options, ts.sys, resolutions);
    const nearest = !found.resolvedModule && ts.findConfigFile(dirname(from), ts.sys.fileExists);
    return nearest ? ts.resolveModuleName(name, from, configAt(nearest).options, ts.sys) : found;
  }

  const versions = new Map<string, number>();
  const fileOf = (path: string) => relative(project.root, path).split(sep).join("/");
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ({ jsx: ts.JsxEmit.Preserve, ...options, noEmit: true }),
    resolveModuleNameLiterals: (names, from) => names.map(({ text }) => resolveImport(text, from)),
    getCurrentDirectory: () => project.root,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => files.map(pathOf),
    getScriptVersion: (path) => String(versions.get(fileOf(path)) ?? 0),
    getScriptSnapshot: (path) =>
      ts.sys.fileExists(path) ? ts.ScriptSnapshot.fromString(ts.sys.readFile(path)) : undefined,
  });
  const sourceOf = (file: string) => service.getProgram().getSourceFile(pathOf(file));
  const lineAt = (source, at: number) => source.getLineAndCharacterOfPosition(at).line + 1;
  const isExported = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;

  /** Exported functions and classes, and the methods of those classes. */
  function definitionsIn(file: string) {
    const describe = (kind: string, name, node) => ({ kind, file, name: name.text, at: name.getStart(), node });
    const ofVariable = ({ name, initializer }) =>
      ts.isIdentifier(name) && initializer && ts.isFunctionLike(initializer)
        ? describe("function", name, initializer)
        : [];
    const ofMember = (member) =>
      ts.isMethodDeclaration(member) && member.body && ts.isMemberName(member.name)
        ? describe("method", member.name, member)
        : [];
    return sourceOf(file)
      .statements.filter(isExported)
      .flatMap((node) => {
        if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(ofVariable);
        if (ts.isFunctionDeclaration(node) && node.name && node.body) return describe("function", node.name, node);
        return ts.isClassDeclaration(node) && node.name
          ? [describe("class", node.name, node), ...node.members.flatMap(ofMember)]
          : [];
      });
  }

  /** Whether a reference uses its definition, and does not only declare, import, export or document it. */
  function isUse(source, at: number) {
    const word = ts.getTouchingPropertyName(source, at);
    const passesOn = (node) =>
      ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJsxClosingElement(node) || ts.isJSDoc(node);
    const declares = ts.isDeclarationName(word) && !ts.isShorthandPropertyAssignment(word.parent);
    return (
      ts.isMemberName(word) && !declares && !ts.isExportAssignment(word.parent) && !ts.findAncestor(word, passesOn)
    );
  }

  const referencesOf = ({ file, at }) =>
    (service.findReferences(pathOf(file), at) ?? [])
      .flatMap(({ references }) => references)
      .map(({ fileName, textSpan: { start } }) => {
        const source = sourceOf(fileOf(fileName));
        return { file: fileOf(fileName), line: lineAt(source, start), isUse: isUse(source, start) };
      });

  /** The search for references loses its way in some chains of `export *`, where "go to definition" does not. */
  function leadsTo(definition, { file, line }) {
    const source = sourceOf(file);
    const start = source.getPositionOfLineAndCharacter(line - 1, 0);
    return [...source.text.slice(start, source.getLineEndOfPosition(start)).matchAll(/[\w$]+/g)].some(({ index }) =>
      service
        .getDefinitionAtPosition(pathOf(file), start + index)
        ?.some(({ fileName, name }) => fileOf(fileName) === definition.file && name === definition.name),
    );
  }

  const errorsIn = (file: string) =>
    service
      .getSemanticDiagnostics(pathOf(file))
      .filter(({ start }) => start >= 0)
      .map(({ code, start, messageText }) => ({
        code,
        text: ts.flattenDiagnosticMessageText(messageText, " "),
        file,
        line: lineAt(sourceOf(file), start),
      }));

  const reread = (file: string) => versions.set(file, (versions.get(file) ?? 0) + 1);
  const definitions = () => files.filter((file) => !file.endsWith(".d.ts")).flatMap(definitionsIn);
  return { ts, files, definitions, referencesOf, leadsTo, errorsIn, reread, lineAt };
}
