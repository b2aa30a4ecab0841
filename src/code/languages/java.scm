; Scopes
[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope
(object_creation_expression (class_body) @scope)
(enum_constant body: (_) @scope)

; Definitions
(class_declaration name: (_) @name superclass: (superclass (_) @base)? body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(annotation_type_declaration name: (_) @name body: (_) @body) @class
(_ name: (_) @name interfaces: (super_interfaces (type_list (_) @base)))
(interface_declaration name: (_) @name (extends_interfaces (type_list (_) @base)))
(method_declaration type: (_) @annotation name: (_) @name parameters: (_) @parameters body: (_)? @body) @method
(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @constructor
(field_declaration
  (modifiers) @_modifiers declarator: (variable_declarator name: (_) @name value: (_)? @body)
  (#match? @_modifiers "static final") (#not-match? @_modifiers "private")) @constant
(constant_declaration type: (_) @annotation declarator: (variable_declarator name: (_) @name value: (_)? @body)) @constant

; Fields and variables
(field_declaration type: (_) @annotation declarator: (variable_declarator name: (_) @name)) @field
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @field))
(enum_constant name: (_) @name) @field
(local_variable_declaration type: (_) @annotation declarator: (variable_declarator name: (_) @name) @variable (#not-eq? @annotation "var"))
(local_variable_declaration declarator: (variable_declarator name: (_) @name value: (_) @value) @variable)
(formal_parameter type: (_) @annotation name: (_) @name) @variable
(resource type: (_) @annotation name: (_) @name) @variable
(enhanced_for_statement type: (_) @annotation name: (_) @name @variable)
(instanceof_expression right: (_) @annotation name: (_) @name @variable)
(catch_formal_parameter name: (_) @name @variable)
(spread_parameter (variable_declarator name: (_) @name @variable))
(lambda_expression parameters: [(identifier) @name @variable (inferred_parameters (identifier) @name @variable)])
(type_parameter (type_identifier) @name @variable)

; Imports
[(package_declaration) (import_declaration)] @skip
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration (scoped_identifier scope: (_) @source name: (_) @name @key) .) @import
(import_declaration (_) @source . (asterisk) @wildcard)

; Words that use nothing
(element_value_pair key: (_) @label)
