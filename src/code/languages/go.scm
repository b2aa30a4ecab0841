; Scopes
[(block) (func_literal) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)] @scope
[(expression_case) (type_case) (default_case) (communication_case) (function_type)] @scope

; Definitions
(function_declaration name: (_) @name parameters: (_) @parameters result: (_)? @annotation body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name parameters: (_) @parameters result: (_)? @annotation body: (_)? @body) @method
(method_elem name: (_) @name parameters: (_) @parameters result: (_)? @annotation) @method
(type_spec name: (_) @name) @type
(type_alias name: (_) @name type: (_) @value) @type
(type_spec name: (_) @name type: (struct_type) @body) @class
(type_spec name: (_) @name type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base))))
(type_spec name: (_) @name type: (interface_type (type_elem (_) @base)))
(source_file (_ [(const_spec name: (_) @name value: (_)? @body) (var_spec name: (_) @name value: (_)? @body)] @constant))
(source_file (_ (var_spec_list (var_spec name: (_) @name value: (_)? @body) @constant)))

; Fields and variables
(field_declaration name: (_) @name type: (_) @annotation) @field
(parameter_declaration name: (_) @name @variable type: (_) @annotation)
(variadic_parameter_declaration name: (_) @name @variable)
(type_parameter_declaration name: (_) @name @variable)
(const_spec name: (_) @name) @variable
(var_spec name: (_) @name type: (_)? @annotation value: (expression_list . (_) @value)?) @variable
(short_var_declaration left: (expression_list (identifier) @name)) @variable
(short_var_declaration left: (expression_list . (identifier) @name) right: (expression_list . (_) @value))
(range_clause left: (expression_list (identifier) @name)) @variable
(receive_statement left: (expression_list (identifier) @name)) @variable
(type_switch_statement alias: (expression_list (identifier) @name @variable))

; Imports
[(package_clause) (import_declaration)] @skip
(import_spec !name path: (_) @name @source) @import
(import_spec name: (package_identifier) @name path: (_) @source) @import
(import_spec name: (dot) @wildcard path: (_) @source)

; Words that use nothing
(keyed_element . (literal_element (identifier) @label))
