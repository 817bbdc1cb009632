import { clip } from '@app/core';
import type { Node } from '@vscode/tree-sitter-wasm';
import { readSyntax } from './syntax.js';

export interface Outline {
  imports: string[];
  symbols: Definition[];
}

interface Definition {
  kind: string;
  name: string;
  signature: string;
  /** The first and the last, from 1. */
  lines: [number, number];
  members?: Definition[];
}

const MAX_SIGNATURE = 200;
const MAX_DEPTH = 12;

/** The grammars' node types, by what they are to an outline. A wrapper is looked into. */
const NODE_TYPES = {
  import: `import_statement import_from_statement import_spec use_declaration namespace_use_clause preproc_include`,
  function: `function_declaration generator_function_declaration function_signature function_definition function_item
    function_signature_item function_expression arrow_function`,
  method: `method_definition method_signature abstract_method_signature method_declaration constructor_declaration method
    singleton_method`,
  class: `class_declaration abstract_class_declaration class_definition class class_specifier record_declaration impl_item`,
  interface: 'interface_declaration trait_item trait_declaration',
  module: 'internal_module module mod_item namespace_definition',
  type: `type_alias_declaration enum_declaration type_spec struct_item enum_item type_item struct_specifier
    enum_specifier`,
  binding: 'variable_declarator public_field_definition field_definition assignment_expression',
  wrapper: `export_statement lexical_declaration variable_declaration expression_statement ambient_declaration
    decorated_definition import_declaration import_spec_list type_declaration namespace_use_declaration
    template_declaration preproc_ifdef ERROR`,
};
const KINDS = new Map(
  Object.entries(NODE_TYPES).flatMap(([kind, types]) =>
    types.split(/\s+/).map((type) => [type, kind] as const),
  ),
);
const WITH_MEMBERS = new Set(['class', 'interface', 'module']);

/** `text` must be without its secrets already, since a signature is cut from it. */
export function outlineOf(path: string, text: string): Promise<Outline | undefined> {
  return readSyntax(path, text, (root) => {
    const imports = new Set<string>();
    const symbols = definitionsIn(root, imports, 0);
    return { imports: [...imports], symbols };
  });
}

function definitionsIn(parent: Node | null, imports: Set<string>, depth: number): Definition[] {
  if (!parent || depth > MAX_DEPTH) return [];
  return parent.namedChildren.flatMap((node) => {
    if (!node) return [];
    for (const name of importedBy(node)) imports.add(clip(name.replace(/^["'<]|["'>]$/g, ''), MAX_SIGNATURE));
    const kind = KINDS.get(node.type);
    if (!kind || kind === 'import') return [];
    if (kind === 'wrapper') return definitionsIn(node, imports, depth + 1);
    if (kind === 'binding') return boundBy(node);

    const body = node.childForFieldName('body');
    const definition = define(kind, node, body);
    if (!WITH_MEMBERS.has(kind)) return definition;
    const members = definitionsIn(body, imports, depth + 1).map((member) =>
      member.kind === 'function' && kind !== 'module' ? { ...member, kind: 'method' } : member,
    );
    return members.length > 0 ? { ...definition, members } : definition;
  });
}

function importedBy(node: Node): string[] {
  const field = (name: string): Node | null => node.childForFieldName(name);
  if (KINDS.get(node.type) === 'import') {
    const source = field('source') ?? field('module_name') ?? field('path') ?? field('argument');
    if (source) return [source.text];
    const names = node.childrenForFieldName('name').map((name) => name!.childForFieldName('name') ?? name!);
    return (names.length > 0 ? names : [node]).map(({ text }) => text);
  }
  if (node.type === 'export_statement') return field('source') ? [field('source')!.text] : [];
  // Java's `import`, and `require` in CommonJS and Ruby.
  if (!['import_declaration', 'variable_declarator', 'call'].includes(node.type)) return [];
  const found = /^import (?:static )?([\w.*]+);|(?:^|= )require(?:_relative)?[( ]["']([^"']+)/.exec(
    node.text.slice(0, MAX_SIGNATURE).split('\n')[0]!,
  );
  return found ? [found[1] ?? found[2]!] : [];
}

/** A function that is given to a name, as in `const add = () => {}`, or an exported value. */
function boundBy(node: Node): Definition[] {
  const value = node.childForFieldName('value') ?? node.childForFieldName('right');
  if (value && KINDS.get(value.type) === 'function')
    return [define('function', node, value.childForFieldName('body'))];
  return node.parent?.parent?.type === 'export_statement' ? [define('variable', node, value)] : [];
}

function define(kind: string, node: Node, body: Node | null): Definition {
  const { text, startIndex, startPosition, endPosition } = node;
  // Decorators would crowd out the signature, and Python's grammar puts a body's first comment before the body.
  const parts = node.children.filter(
    (part) => !/^(?:decorator|comment)$/.test(part!.type) && (!body || part!.startIndex < body.startIndex),
  );
  const from = parts[0]?.startIndex ?? startIndex;
  const to = Math.min(parts.at(-1)?.endIndex ?? from, body?.startIndex ?? Infinity);
  const signature = text
    .slice(from - startIndex, to - startIndex)
    .replace(/\s+/g, ' ')
    .replace(/ ?(?:=>|[=:;])? ?$/, '');
  return {
    kind,
    name: clip(nameOf(node), MAX_SIGNATURE),
    signature: clip(signature, MAX_SIGNATURE),
    lines: [startPosition.row + 1, endPosition.row + 1],
  };
}

function nameOf(node: Node): string {
  // In C a function's name lies inside its declarators.
  let named = node;
  for (let inner; (inner = named.childForFieldName('declarator'));) named = inner;
  if (named !== node) return named.text;
  const name = ['name', 'property', 'left', 'type']
    .map((field) => node.childForFieldName(field))
    .find(Boolean);
  return name?.text ?? 'default';
}
