; Scopes
[(function_definition) (lambda)] @scope.function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

; Definitions
(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @annotation ":" @body) @function
(class_definition name: (_) @name ":" @body) @class
(class_definition name: (_) @name superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
(class_definition name: (_) @name superclasses: (argument_list (keyword_argument) @wrapped))
(class_definition body: (block (function_definition name: (_) @name) @method))
(class_definition body: (block (decorated_definition (function_definition name: (_) @name) @method)))
(function_definition name: (_) @name (#eq? @name "__init__")) @constructor
(decorated_definition definition: (_ name: (_) @name)) @whole @wrapped
(module (expression_statement (assignment left: (identifier) @name right: (_) @body) @constant))
(type_alias_statement . (type [(identifier) @name (generic_type . (identifier) @name)])) @type
(block . (expression_statement . (string) .) @comment)

; Fields and variables
(class_definition body: (block (expression_statement (assignment left: (identifier) @name) @field)))
(assignment
  left: (attribute object: (identifier) @_self attribute: (_) @name @hoisted) type: (_)? @annotation right: (_)? @value
  (#eq? @_self "self")) @field
(assignment left: (identifier) @name type: (_)? @annotation right: (_)? @value) @variable
(parameters (identifier) @name @variable)
(lambda_parameters (identifier) @name @variable)
(typed_parameter . (identifier) @name type: (_) @annotation) @variable
(default_parameter name: (identifier) @name) @variable
(typed_default_parameter name: (identifier) @name type: (_) @annotation) @variable
(list_splat_pattern (identifier) @name @variable)
(dictionary_splat_pattern (identifier) @name @variable)
(pattern_list (identifier) @name @variable)
(tuple_pattern (identifier) @name @variable)
(list_pattern (identifier) @name @variable)
(for_statement left: (identifier) @name @variable)
(for_in_clause left: (identifier) @name @variable)
(named_expression name: (_) @name @hoisted value: (_) @value) @variable
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @name)) @variable

; Imports
[(import_statement) (import_from_statement)] @skip
(import_statement name: (dotted_name . (identifier) @name @source) @import)
(import_statement name: (aliased_import name: (_) @source alias: (_) @name) @import)
(import_from_statement module_name: (_) @source name: (dotted_name) @name @key @import)
(import_from_statement module_name: (_) @source name: (aliased_import name: (_) @key alias: (_) @name) @import)
(import_from_statement module_name: (_) @source (wildcard_import) @wildcard)

; Words that use nothing
(keyword_argument name: (_) @label)

; Code that may expect to fail
(try_statement body: (_) @guard (except_clause))
(except_clause) @guard
(with_statement (with_clause) @_clause (#match? @_clause "[rR]aises|suppress|patch")) @guard
(if_statement consequence: (block (import_from_statement) @guard))
(elif_clause consequence: (block (import_from_statement) @guard))
(else_clause body: (block (import_from_statement) @guard))
(expression_statement (call function: (_) @_callee (#match? @_callee "[rR]aises"))) @guard
