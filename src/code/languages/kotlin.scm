; Scopes
[(block) (lambda_literal) (anonymous_function) (for_statement) (catch_block) (object_literal)] @scope

; Definitions
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @class
(object_declaration name: (_) @name (class_body)? @body) @class
(_ name: (_) @name (delegation_specifiers (delegation_specifier (_) @base)))
(type_alias type: (_) @name (user_type)? @value) @type
(function_declaration name: (_) @name (function_value_parameters) @parameters (function_body)? @body) @function
(function_declaration name: (_) @name (function_value_parameters) . [(user_type) (nullable_type)] @annotation)
(function_declaration name: (_) @name (function_value_parameters) . (function_body (call_expression) @value))
(function_declaration [(user_type) (nullable_type)] @owner . name: (_) @name) @method
(class_body (function_declaration name: (_) @name) @method)
(enum_class_body (function_declaration name: (_) @name) @method)
(primary_constructor (class_parameters "(" @name) @parameters) @constructor
(secondary_constructor "constructor" @name (function_value_parameters) @parameters (block)? @body) @constructor
(source_file (property_declaration (variable_declaration . (identifier) @name) "="? @body) @constant)
(property_declaration (modifiers (property_modifier)) (variable_declaration . (identifier) @name) "=" @body) @constant

; Fields and variables
(class_parameter (identifier) @name @hoisted . [(user_type) (nullable_type) (function_type)] @annotation) @field
(class_body (property_declaration (variable_declaration . (identifier) @name)) @field)
(variable_declaration . (identifier) @name @variable (_)? @annotation)
(property_declaration (variable_declaration . (identifier) @name) "=" . (_) @value)
(parameter . (identifier) @name @variable (_) @annotation)
(catch_block (identifier) @name @variable)
(type_parameter (identifier) @name @variable)

; Imports
[(package_header) (import)] @skip
(package_header (qualified_identifier) @package)
((import (qualified_identifier (identifier) @name .) @value .) @import (#not-match? @import "[*]"))
(import (qualified_identifier) @value (identifier) @name) @import
(import (qualified_identifier) @source "*" @wildcard)

; Words that use nothing
(value_argument . (identifier) @label . "=")
