; Scopes
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body) (class)] @scope
[(function_type) (constructor_type) (call_signature) (construct_signature) (method_signature)] @scope
[(conditional_type) (index_signature)] @scope
(arrow_function) @scope.function
[(function_declaration) (generator_function_declaration) (function_expression) (generator_function)] @scope.method
(method_definition) @scope.method

; Functions
(function_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @annotation body: (_) @body) @function
(generator_function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(function_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @annotation) @function
(variable_declarator name: (identifier) @name type: (_)? @wrapped value: [(arrow_function) (function_expression)] @callable) @function
(export_statement "default" @name value: [(arrow_function) (function_expression) (generator_function)] @callable) @function
(function_expression name: (_) @name @variable)

; Classes and objects
(class_declaration name: (_) @name body: (_) @body) @class
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(class_declaration name: (_) @name (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)]))
(abstract_class_declaration name: (_) @name (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)]))
(class_declaration (decorator) @wrapped name: (_) @name)
(export_statement (decorator) @wrapped declaration: (_ name: (_) @name))
(method_definition name: [(property_identifier) (private_property_identifier)] @name parameters: (_) @parameters return_type: (_)? @annotation body: (_) @body) @method
(method_definition name: (property_identifier) @name (#eq? @name "constructor")) @constructor
(class_body (decorator) @wrapped . (method_definition name: (_) @name))
(method_signature name: (property_identifier) @name parameters: (_) @parameters return_type: (_)? @annotation) @method
(method_signature name: (property_identifier) @name (#eq? @name "constructor")) @constructor
(abstract_method_signature name: (property_identifier) @name parameters: (_) @parameters return_type: (_)? @annotation) @method
(public_field_definition name: (_) @name) @field
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)] @callable) @method
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name @shared)

; An object that is an argument or is nested has members too, but not those of the constant around it.
(arguments (object) @scope)
(array (object) @scope)
(pair value: (object) @scope)
(_ "=>" . (_ . (object) @scope))
(type_annotation (object_type) @scope)

; Types
(interface_declaration name: (_) @name) @type
(interface_declaration name: (_) @name (extends_type_clause type: (_) @base))
(type_alias_declaration name: (_) @name value: (_) @value) @type
(type_alias_declaration name: (_) @name value: (intersection_type (_) @base))
(enum_declaration name: (_) @name body: (_) @body) @class
(internal_module name: (identifier) @name body: (_) @body) @namespace
(property_signature name: (property_identifier) @name type: (_) @annotation) @field
(type_parameter name: (_) @name @variable)

; Constants and variables
(program (_ (variable_declarator name: (identifier) @name value: (_)? @body) @constant))
(export_statement (_ (variable_declarator name: (identifier) @name value: (_)? @body) @constant))
(export_statement "default" @name value: [(object) (call_expression) (new_expression)] @value @body) @constant
(variable_declarator name: (identifier) @name type: (_)? @annotation value: (_)? @value) @variable
(variable_declaration (variable_declarator name: (identifier) @name @hoisted))
(required_parameter pattern: (identifier) @name type: (_)? @annotation) @variable
(optional_parameter pattern: (identifier) @name type: (_)? @annotation) @variable
(arrow_function parameter: (identifier) @name @variable)
(catch_clause parameter: (identifier) @name @variable)
(for_in_statement left: (identifier) @name @variable)
(shorthand_property_identifier_pattern) @name @variable
(pair_pattern value: (identifier) @name @variable)
(array_pattern (identifier) @name @variable)
(rest_pattern (identifier) @name @variable)
(assignment_pattern left: (identifier) @name @variable)
(variable_declarator
  name: (object_pattern [(shorthand_property_identifier_pattern) @name @key @import (pair_pattern key: (_) @key value: (identifier) @name @import)])
  value: (_) @value)
(required_parameter pattern: (object_pattern (shorthand_property_identifier_pattern) @name @key @import) type: (_) @value)

; Imports
(import_statement) @skip
(import_statement (import_clause (identifier) @name @import @default) source: (_) @source)
(import_statement (import_clause (namespace_import (identifier) @name @import)) source: (_) @source)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name @key !alias) @import)) source: (_) @source)
(import_statement (import_clause (named_imports (import_specifier name: (_) @key alias: (_) @name) @import)) source: (_) @source)
(import_statement . (string) @name @import @source)
(import_require_clause (identifier) @name @import source: (_) @source)

; Exports
(export_clause) @skip
(program (export_statement "default"? @default declaration: (_ name: (_) @export)))
(program (export_statement declaration: (_ (variable_declarator name: (identifier) @export))))
(program (export_statement declaration: (_ (variable_declarator name: [(object_pattern) (array_pattern)] @exports))))
(program (export_statement declaration: (ambient_declaration [(_ name: (_) @export) (_ (variable_declarator name: (identifier) @export))])))
(program (export_statement (import_alias . (identifier) @export)))
(program (export_statement "default" @export value: (identifier) @local @label))
(program (export_statement "default" @export value: (_)))
(program (export_statement "=" @export (_) @value @label))
(program (export_statement (export_clause [(export_specifier name: (_) @export !alias) (export_specifier name: (_) @local alias: (_) @export)]) !source))
(export_statement (export_clause [(export_specifier name: (_) @export @key !alias) (export_specifier name: (_) @key alias: (_) @export)]) source: (_) @source)
(export_statement (namespace_export (_) @export) source: (_) @source)
(export_statement "*" @reexport source: (_) @source)

; Words that use nothing
(jsx_closing_element) @skip
(jsx_opening_element name: (identifier) @label (#match? @label "^[a-z]"))
(jsx_self_closing_element name: (identifier) @label (#match? @label "^[a-z]"))
(try_statement body: (_) @guard)

;; Only for files that match: ^\s*(export\s+(default\s+)?)?(abstract\s+)?class\b|[=(]\s*class\b
; These name no parent, because fields and assignments make a pattern many times slower to compile.
(_ name: (property_identifier) @name type: (type_annotation) @annotation @wrapped)
(_ name: (property_identifier) @name value: [(new_expression) (call_expression) (identifier)] @value)
(_ name: (property_identifier) @name value: [(arrow_function) (function_expression)] @callable) @method
(_ name: (private_property_identifier) @name type: (type_annotation) @annotation @wrapped)
(_ name: (private_property_identifier) @name value: [(new_expression) (call_expression) (identifier)] @value)
(_ name: (private_property_identifier) @name value: [(arrow_function) (function_expression)] @callable) @method
(public_field_definition (decorator) @wrapped name: (_) @name)
(_ left: (member_expression object: (this) property: (_) @name @hoisted) "=" right: (_) @value) @field

;; Only for files that match: (=|\bdefault)\s*class\b
(variable_declarator name: (identifier) @name value: (class (class_heritage (extends_clause value: (_) @base))? body: (_) @body)) @class
(export_statement "default" @name value: (class (class_heritage (extends_clause value: (_) @base))? body: (_) @body)) @class

;; Only for files that match: \bexports(\.\w|\s*=[^=])|\.prototype\.\w+\s*=
(assignment_expression
  left: (member_expression object: (_) @commonjs property: (_) @export) right: (_) @value
  (#any-of? @commonjs "exports" "module.exports"))
(assignment_expression
  left: (member_expression object: (_) @commonjs) right: (identifier) @label
  (#any-of? @commonjs "exports" "module.exports"))
(assignment_expression
  left: (member_expression object: (_) @commonjs property: (_) @name @export) right: [(arrow_function) (function_expression)] @callable
  (#any-of? @commonjs "exports" "module.exports")) @method
(assignment_expression left: (member_expression) @commonjs "=" @export right: [(identifier) @label (call_expression) (new_expression) (member_expression)] @value (#eq? @commonjs "module.exports"))
(assignment_expression left: (member_expression) @commonjs "=" @name @export right: [(arrow_function) (function_expression)] @callable (#eq? @commonjs "module.exports")) @function
(assignment_expression left: (member_expression) @commonjs "=" @name @export right: (class body: (_) @body) (#eq? @commonjs "module.exports")) @class
(assignment_expression
  left: (member_expression) @commonjs
  right: (object [
    (shorthand_property_identifier) @export @label
    (pair key: [(property_identifier) (string)] @export value: [(identifier) @label (_)] @value)
    (pair key: (computed_property_name) @reexport)
    (method_definition name: (_) @export)
    (spread_element (_) @value) @reexport])
  (#eq? @commonjs "module.exports"))
(assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_prototype) property: (_) @name)
  right: [(arrow_function) (function_expression)] @callable
  (#eq? @_prototype "prototype")) @method
