; Scopes
[(block) (lambda_expression) (for_statement) (foreach_statement) (catch_clause) (using_statement) (accessor_list)] @scope
[(operator_declaration) (conversion_operator_declaration) (indexer_declaration)] @scope

; Definitions
(namespace_declaration name: (_) @name body: (_) @body) @namespace
(class_declaration name: (_) @name body: (_)? @body) @class
(struct_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name body: (_)? @body) @class
(interface_declaration name: (_) @name body: (_)? @body) @class
(enum_declaration name: (_) @name body: (_)? @body) @class
(delegate_declaration name: (_) @name) @type
(_ name: (_) @name (base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @base))
(method_declaration returns: (_) @annotation name: (_) @name parameters: (_) @parameters body: (_)? @body) @method
(method_declaration name: (_) @name parameters: (parameter_list . (parameter (modifier) @_this type: (_) @owner)) (#eq? @_this "this"))
(local_function_statement type: (_) @annotation name: (_) @name parameters: (_) @parameters) @function
(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @constructor
(field_declaration
  (modifier) @_const (variable_declaration (variable_declarator name: (_) @name "=" @body))
  (#eq? @_const "const")) @constant

; Fields and variables
(field_declaration (variable_declaration (variable_declarator name: (_) @name) @field))
(property_declaration type: (_) @annotation name: (_) @name) @field
(record_declaration (parameter_list (parameter name: (_) @name) @field))
(enum_member_declaration name: (_) @name) @field
(variable_declaration type: (_) @annotation (variable_declarator name: (_) @name) @variable (#not-eq? @annotation "var"))
(variable_declarator name: (_) @name "=" . (_) @value) @variable
(parameter type: (_)? @annotation name: (_) @name) @variable
(implicit_parameter) @name @variable
(foreach_statement type: (_) @annotation left: (identifier) @name @variable)
(declaration_expression type: (_) @annotation name: (_) @name @variable)
(declaration_pattern type: (_) @annotation name: (_) @name @variable)
(catch_declaration type: (_) @annotation name: (_) @name @variable)
(type_parameter name: (_) @name @variable)

; Imports
(using_directive) @skip
(file_scoped_namespace_declaration name: (_) @package @skip)
(using_directive !name [(identifier) (qualified_name)] @source @wildcard)
(using_directive name: (_) @name (qualified_name qualifier: (_) @source name: (_) @key)) @import

; Words that use nothing
(argument name: (_) @label)
(initializer_expression (assignment_expression left: (identifier) @label))
