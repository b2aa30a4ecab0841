import{posix as e}from"node:path";import{Q as t}from"./git.js";const n=e=>e.slice(0,Math.max(0,e.lastIndexOf(`/`))),r=(...t)=>e.join(`.`,...t).replace(/^\.\/?$|\/$/,``),i=e=>e===``?[]:[n(e),...i(n(e))],a=t=>e.basename(t).replace(/(?!^)\..*/,``);function o(e){let t=i(e),n=e=>t.findIndex(t=>!t||e.startsWith(`${t}/`));return(e,t)=>n(e)-n(t)||e.length-t.length}const s=e=>/(^|\/)([\w-]*fixtures?_*|test-?data|_*snapshots_*|templates?|tests?\/cases|baselines)\//i.test(e),c=/\bglobal\s+using\s+(?:static\s+)?(?:global::)?([\w.]+)\s*;|<Using\s+Include="([\w.]+)"/g,l={grammars:{cs:`csharp`},query:`; Scopes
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
`,syntax:{names:[`identifier`],members:{member_access_expression:[e=>e.firstChild,`name`],conditional_access_expression:[`condition`,-1],qualified_name:[`qualifier`,`name`]},calls:{invocation_expression:[`function`,`arguments`],object_creation_expression:[`type`,`arguments`],constructor_initializer:[e=>e.child(1),-1]},wrappers:{parenthesized_expression:0,await_expression:0,postfix_unary_expression:0,cast_expression:`type`,as_expression:`right`,nullable_type:`type`,generic_name:0,primary_constructor_base_type:0},aroundNames:[`generic_name`,`member_binding_expression`],boxes:[`Task`,`ValueTask`,`Nullable`],self:[`this`],super:[`base`]},sharing:`packages`,ambientImports:function(e,t){return i(e).flatMap(e=>[...t.inFolder(e),...t.inFolder(`${e}/Properties`)]).filter(e=>/(usings?|imports)\.cs$|\.csproj$|Directory\.Build\.props$/i.test(e)).flatMap(e=>[...(t.text(e)??``).matchAll(c)]).map(([,e,t])=>e??t??``)},skimming:{opensBody:/^(?!.*\b(class|record|interface|struct)\b)\s*\w.*\(.*\)\s*\{\s*$/},hasImplicitSelf:!0,hasNestedPackages:!0,hasOverloads:!0,hasOrderedLocals:!0,hasSeparateMethods:!0},u={grammars:{go:`go`},query:`; Scopes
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
`,syntax:{names:[`identifier`,`type_identifier`,`package_identifier`],memberNames:[`field_identifier`],members:{selector_expression:[`operand`,`field`],qualified_type:[`package`,`name`]},calls:{call_expression:[`function`,`arguments`],composite_literal:[`type`]},wrappers:{parenthesized_expression:0,unary_expression:`operand`,type_assertion_expression:`type`,pointer_type:0,generic_type:`type`,function_type:`result`,parameter_list:0,parameter_declaration:`type`},aroundNames:[`generic_type`]},sharing:`packages`,packageOf:e=>`/${n(e)}`,resolveModule:function({specifier:e,from:t,files:i}){let[a]=i.withStem(`go`).filter(e=>e.endsWith(`go.mod`)).sort(o(t)).map(e=>({folder:n(e),name:/^module\s+"?([^\s"]+)/m.exec(i.text(e)??``)?.[1]??``})).filter(({name:t})=>t!==``&&`${e}/`.startsWith(`${t}/`)).sort((e,t)=>t.name.length-e.name.length);return a&&`/${r(a.folder,e.slice(a.name.length))}`},importName:e=>e.replace(/[/.]v\d+$/,``).replace(/.*\/(go-)?/,``),declares:e=>RegExp(`^(func |type |var |const )${e}\\b|^(type|var|const) \\([^]*^\\t${e}\\b`,`m`),skimming:{opensBody:/^func |\bfunc\(.*\) \{\s*$/},hasFreeFileNames:!0,hasImplicitInterfaces:!0,hasOrderedLocals:!0},d={grammars:{java:`java`},alsoCalledFrom:[`kt`],query:`; Scopes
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
`,syntax:{names:[`identifier`,`type_identifier`],members:{method_invocation:[`object`,`name`],field_access:[`object`,`field`],scoped_type_identifier:[0,-1],scoped_identifier:[`scope`,`name`],method_reference:[0,1]},calls:{method_invocation:[`name`,`arguments`],object_creation_expression:[`type`,`arguments`],explicit_constructor_invocation:[`constructor`,`arguments`]},wrappers:{parenthesized_expression:0,cast_expression:`type`,generic_type:0,annotated_type:-1},aroundNames:[`generic_type`],self:[`this`],super:[`super`]},sharing:`packages`,skimming:{opensBody:/^(?!.*\b(class|record|interface|enum)\b)\s*\w.*\(.*\)( throws .*)?\s*\{\s*$/},hasImplicitSelf:!0,hasOverloads:!0,hasOrderedLocals:!0,hasSeparateMethods:!0},f={grammars:{kt:`kotlin`,kts:`kotlin`},alsoCalledFrom:[`java`],query:`; Scopes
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
`,syntax:{names:[`identifier`],members:{navigation_expression:[0,-1]},calls:{call_expression:[0,function(e){return[e.lastNamedChild,e.nextNamedSibling].some(e=>e?.type===`annotated_lambda`)?null:e.lastNamedChild}],constructor_invocation:[0,1]},wrappers:{parenthesized_expression:0,unary_expression:`argument`,as_expression:`right`,nullable_type:0,explicit_delegation:0},aroundNames:[`user_type`],self:[`this`],super:[`super`],read:function(e,t){if(e.type===`qualified_identifier`){let[,t=``,n=``]=/^(?:(.*)\.)?(.*)$/.exec(e.text)??[];return{kind:`member`,of:{kind:`module`,specifier:t},name:n}}if(e.type!==`user_type`)return;let[n,...r]=e.namedChildren.filter(({type:e})=>e===`identifier`);return r.reduce((e,{text:t})=>({kind:`member`,of:e,name:t}),t(n))}},sharing:`packages`,declares:e=>RegExp(`\\b(class|interface|object|typealias|fun|va[lr])\\s+(<.*>\\s*)?${e}\\b`),skimming:{opensBody:/^(?!.*\b(class|interface|object)\b).*\bfun [^=]*\{\s*$/},hasFreeFileNames:!0,hasImplicitSelf:!0,hasOverloads:!0,hasOrderedLocals:!0,hasSeparateMethods:!0},p={kind:`unknown`},m=[`import`,`constructor`,`method`,`function`,`class`,`type`,`namespace`,`constant`,`field`,`variable`],h=(e,t)=>e.start<=t&&t<e.end,g=({kind:e})=>e===`function`||e===`method`||e===`constructor`,ee=({kind:e})=>e===`class`||e===`type`||e===`namespace`||e===`constant`,_=e=>e&&`name`in e?e.name:void 0,v=e=>e.kind===`member`?v(e.of):e,y=e=>_(e.owner)??e.scope.owner?.name;function b(e,n){let r=e.scopes[t(e.scopes,({start:e})=>e<=n)-1];for(;r&&!h(r,n);)r=r.parent;return r??e.top}function*x(e){for(let t=e;t;t=t.parent)yield t}function S(e,t){let n=[...x(t)].flatMap(({owner:e})=>e?[e.name,e.qualifier]:[]).reverse();return[e.packageName,...n].filter(Boolean).join(`.`)}const C=({outline:e,scope:t,qualifier:n})=>[S(e,t),n].filter(Boolean).join(`.`),w=e=>e.filter(e=>!e.isExtra),T=e=>e.replace(/^["'`]|["'`]$/g,``);function E(e,t){if(t!==void 0)return typeof t==`number`?w(e.namedChildren).at(t):(typeof t==`string`?e.childForFieldName(t):t(e))??void 0}function D({syntax:e}){let t=0;function n(i){if(!i||t>24)return p;t++;let a=e.read?.(i,n)??r(i)??o(i);return t--,a}function r(t){let{type:r}=t,o=e.members[r],s=e.calls[r];if(o){let e=i(t,o);return s?{kind:`call`,callee:e}:e}return s?{kind:`call`,callee:n(E(t,s[0]))}:r in e.wrappers?a(t):void 0}function i(e,[t,r]){let i=E(e,t),a=E(e,r);if(!i||!a)return n(i??a);let o=/[^<\s.]+/.exec(a.text)?.[0];return o?{kind:`member`,of:n(i),name:o}:p}function a(t){let r=n(E(t,e.wrappers[t.type]));if(!e.boxes?.includes(_(r)??``))return r;let i=t.lastNamedChild;return n(i&&/argument|parameter/.test(i.type)?i.firstNamedChild:i)}function o(t){if(t.namedChildCount>0)return p;let{type:n,text:r,startIndex:i}=t;return e.self?.includes(r)?{kind:`self`,at:i}:e.super?.includes(r)?{kind:`super`,at:i}:e.names.includes(n)?{kind:`name`,name:r,at:i,isType:n===`type_identifier`}:p}return n}const te=[/^def __getattr__|\bglobals\(\)|\bexec\(|\b__path__\b/m,/(?<!(\*\*|%)\s*)\b(locals|vars)\(\)/,/\bsys\.modules(\[[^\]\n]*\]\s*=(?!=)|\.(update|setdefault)|\W*(get\()?(__name__|__spec__|["']))/],ne=(e,t)=>te.some(t=>t.test(e))||[...e.matchAll(/\bglobal\s+((?:\w+[\s\\]*,[\s\\]*)*\w+)/g)].some(([,e])=>e?.split(/\W+/).includes(t)),re={grammars:{py:`python`},query:`; Scopes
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
`,syntax:{names:[`identifier`],members:{attribute:[`object`,`attribute`]},calls:{call:[`function`,`arguments`]},wrappers:{parenthesized_expression:0,await:0,type:0,generic_type:0,union_type:0,subscript:`value`},boxes:[`Optional`,`Type`,`type`,`Final`,`ClassVar`,`Annotated`],self:[`self`,`cls`],read:function(e,t){let n=e.startIndex;switch(e.type){case`call`:return e.firstNamedChild?.text===`super`?{kind:`super`,at:n}:void 0;case`subscript`:return/^(\w+\.)*([A-Z][a-z]\w*|type)\[/.test(e.text)?void 0:p;case`binary_operator`:return/\|\s*None$/.test(e.text)?t(e.firstNamedChild):p;case`string`:{let t=/^["']([A-Z]\w*)(\s*\|\s*None)?["']$/.exec(e.text)?.[1];return t&&e.parent?.type===`type`?{kind:`name`,name:t,at:n,isType:!1}:p}}},readParameters:function(e){let t=w(e.namedChildren).filter(({type:e})=>e!==`positional_separator`),n=t.findIndex(({text:e})=>e.startsWith(`*`)),r=t.map(({text:e,type:t},r)=>({name:/\w+/.exec(e)?.[0]??`*`,isOptional:t.includes(`default`),isRest:e.startsWith(`*`),isKeywordOnly:n>=0&&r>n})),i=e.parent?.parent;for(;i&&!/^(class|function)_definition$/.test(i.type);)i=i.parent;return i?.type===`class_definition`?r.slice(1):r}},sharing:`modules`,resolveModule:function({specifier:e,from:t,files:a,mustBeCertain:c}){let[,l=``,u=``]=/^(\.*)(.*)$/.exec(e)??[],d=u.split(`.`).filter(Boolean),f=e=>{let t=r(e,...d),n=r(t,`__init__.py`),i=()=>a.inFolder(t).some(e=>e.endsWith(`.py`));return[n,...d.length>0?[`${t}.py`]:[]].find(a.has)??(i()?n:void 0)};if(l)return f(i(t)[l.length-1]??``);let p=e=>e!==``&&a.has(r(e,`__init__.py`)),m=i(t).flatMap(e=>p(e)?[]:[e,r(e,`src`)]).map(f).find(Boolean);return m||c?m:a.withStem(`__init__`).filter(e=>e.endsWith(`/${d[0]}/__init__.py`)&&!s(e)).sort(o(t)).map(e=>n(n(e))).filter(e=>!p(e)).map(f).find(Boolean)},submodule:(e,t)=>e.endsWith(`__init__.py`)?`.${t}`:void 0,forwarding:/\bimport\s+\*/,isPublic:({name:e})=>!e.startsWith(`_`),certainty:{isOpen:({text:e},t)=>ne(e,t),checkedAt:()=>`run`,suppression:/#\s*(type|pyright):\s*ignore|#\s*pylint:\s*disable/}},ie={grammars:{rb:`ruby`,rake:`ruby`},query:`; Scopes
[(block) (do_block) (lambda)] @scope

; Definitions
(class name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name)] body: (_)? @body) @class
(module name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name)] body: (_)? @body) @class
(class name: [(constant) @name (scope_resolution name: (_) @name)] superclass: (superclass (_) @base))
(_
  name: [(constant) @name (scope_resolution name: (_) @name)]
  body: (body_statement (call !receiver method: (_) @_mixin arguments: (argument_list [(constant) (scope_resolution)] @base)))
  (#any-of? @_mixin "include" "extend" "prepend"))
(method name: (_) @name body: (_)? @body) @method
(singleton_method name: (_) @name body: (_)? @body) @method
(method name: (_) @name (#eq? @name "initialize")) @constructor
(assignment left: (constant) @name right: (_) @value @body) @constant

; Fields and variables
(assignment left: (instance_variable) @name @hoisted right: (_) @value) @field
(call
  !receiver method: (_) @_attribute arguments: (argument_list (simple_symbol) @name @field @hoisted)
  (#any-of? @_attribute "attr_reader" "attr_accessor"))
(assignment left: (identifier) @name right: (_) @value) @variable
(operator_assignment left: (identifier) @name right: (_) @value) @variable
(left_assignment_list (identifier) @name @variable)
(method_parameters [(identifier) @name @variable (_ name: (_) @name) @variable])
(block_parameters [(identifier) @name @variable (_ name: (_) @name) @variable])
(lambda_parameters (identifier) @name @variable)
(destructured_parameter (identifier) @name @variable)
(exception_variable (identifier) @name @variable)
(for pattern: (identifier) @name @variable)
`,syntax:{names:[`identifier`,`constant`,`instance_variable`],members:{call:[`receiver`,`method`],scope_resolution:[`scope`,`name`]},calls:{call:[`method`,`arguments`]},wrappers:{parenthesized_statements:-1},self:[`self`],isCall:(e,t)=>O(t),read:function(e,t){let n=e.type===`call`?e.childForFieldName(`receiver`):null;if(n&&O(e))return/^(constant|scope_resolution)$/.test(n.type)?{kind:`call`,callee:t(n)}:void 0}},sharing:`packages`,hasImplicitSelf:!0,hasNestedPackages:!0,hasOrderedLocals:!0,hasSeparateMethods:!0};function O(e){return e.type===`call`&&e.childForFieldName(`method`)?.text===`new`}const ae={grammars:{rs:`rust`},query:`; Scopes
[(block) (closure_expression) (for_expression) (if_expression) (while_expression) (match_arm) (impl_item)] @scope

; Definitions
(function_item name: (_) @name return_type: (_)? @annotation body: (_) @body) @function
(impl_item trait: (_)? @base type: (_) @owner body: (declaration_list (function_item name: (_) @name) @method))
(trait_item body: (declaration_list (function_item name: (_) @name) @method))
(function_signature_item name: (_) @name return_type: (_)? @annotation) @method
(struct_item name: (_) @name body: (_)? @body) @class
(enum_item name: (_) @name body: (_) @body) @class
(union_item name: (_) @name body: (_) @body) @class
(trait_item name: (_) @name body: (_) @body) @class
(trait_item name: (_) @name bounds: (trait_bounds (_) @base))
(type_item name: (_) @name type: (_) @value) @type
(const_item name: (_) @name type: (_) @annotation value: (_)? @body) @constant
(static_item name: (_) @name type: (_) @annotation value: (_)? @body) @constant
(impl_item type: (_) @owner body: (declaration_list [(const_item name: (_) @name) (type_item name: (_) @name)]))
(mod_item name: (_) @name body: (_) @body) @namespace

; Fields and variables
(field_declaration name: (_) @name type: (_) @annotation) @field
(enum_variant name: (_) @name) @field
(let_declaration pattern: (identifier) @name type: (_)? @annotation value: (_)? @value) @variable
(parameter pattern: (identifier) @name type: (_) @annotation) @variable
(closure_parameters (identifier) @name @variable)
(for_expression pattern: (identifier) @name @variable)
(tuple_pattern (identifier) @name @variable (#match? @name "^[a-z_]"))
(tuple_struct_pattern "(" (identifier) @name @variable (#match? @name "^[a-z_]"))
(match_pattern (identifier) @name @variable (#match? @name "^[a-z_]"))
(ref_pattern (identifier) @name @variable)
(field_pattern [name: (shorthand_field_identifier) @name @variable pattern: (identifier) @name @variable])
(type_parameter name: (_) @name @variable)

; Imports
[(use_declaration) (attribute_item)] @skip
(mod_item name: (_) @name @source !body) @import
(use_declaration argument: (scoped_identifier name: (identifier) @name) @value @import)
(use_list [(identifier) @name (scoped_identifier name: (identifier) @name)] @value @import)
(use_as_clause path: (_) @value alias: (_) @name) @import
(scoped_use_list path: [(identifier) @name (scoped_identifier name: (identifier) @name)] @value list: (use_list (self) @import))
(use_wildcard (_) @value) @wildcard

; Words that use nothing
(macro_invocation macro: (identifier) @label)
`,syntax:{names:[`identifier`,`type_identifier`],memberNames:[`field_identifier`],members:{field_expression:[`value`,`field`],scoped_identifier:[`path`,`name`],scoped_type_identifier:[`path`,`name`]},calls:{call_expression:[`function`,`arguments`],struct_expression:[`name`]},wrappers:{parenthesized_expression:0,try_expression:0,await_expression:0,reference_expression:`value`,reference_type:`type`,dynamic_type:`trait`,abstract_type:`trait`,generic_type:`type`,generic_function:`function`},aroundNames:[`generic_function`],boxes:[`Box`,`Rc`,`Arc`,`Option`,`Result`],self:[`self`,`Self`],isCall:(e,t)=>t.type===`token_tree`&&e.nextSibling?.firstChild?.type===`(`,read:function(e,t){let{type:n}=e;if(n===`call_expression`){let n=e.firstNamedChild;return n?.type===`field_expression`&&oe.test(n.lastNamedChild?.text??``)?t(n.firstNamedChild):void 0}if(!/^(identifier|crate|super|self)$/.test(n))return;let r=ce(e,t);if(r)return n===`self`?r:{kind:`member`,of:r,name:e.text};if(!(n===`identifier`||n===`self`&&e.nextSibling?.type!==`::`))return{kind:`module`,specifier:n===`super`&&[...se(e)].some(e=>e.type===`mod_item`)?`self`:n}}},sharing:`modules`,resolveModule:function({specifier:e,from:t,files:s}){let c=(e,t)=>t.map(t=>r(e,t)),l=[`lib.rs`,`main.rs`];if(e===`self`)return t;if(e===`crate`)return i(t).flatMap(e=>c(e,l)).find(s.has)??t;if(e===`super`){let e=a(t)===`mod`?n(n(t)):n(t);return[`${e}.rs`,...c(e,[`mod.rs`,...l])].find(s.has)}let u=[t.replace(/\.rs$/,``),n(t)].flatMap(t=>c(t,[`${e}.rs`,`${e}/mod.rs`])).find(e=>e!==t&&s.has(e));if(u||!/^[a-z]/.test(e))return u;let d=e=>/^\[package\].*?^name\s*=\s*"([^"]+)"/ms.exec(s.text(e)??``)?.[1]?.replaceAll(`-`,`_`);return s.withStem(`Cargo`).filter(t=>t.endsWith(`.toml`)&&d(t)===e).sort(o(t)).map(e=>r(n(e),`src/lib.rs`)).find(s.has)},submodule:(e,t)=>t===`super`?t:void 0,forwarding:/\buse\b[^;]*\*/,skimming:{opensBody:/^\s*((pub\S*|const|async|unsafe) )*fn |^\s*\) -> /,reachesOut:/^\s*impl\b/m},hasGlobalModules:!0,hasOrderedLocals:!0},oe=/^(unwrap|expect|clone|as_ref|as_mut)$/;function*se(e){for(let t=e.parent;t;t=t.parent)yield t}function ce(e,t){for(let n of se(e)){if(n.type===`token_tree`){let n=e.previousSibling;return n?.type===`.`||n?.type===`::`?t(n.previousSibling):void 0}if(n.type===`use_list`)return n.parent?t(n.parent.childForFieldName(`path`)):p;if(n.startIndex!==e.startIndex)break}}var k=`; Scopes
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

;; Only for files that match: ^\\s*(export\\s+(default\\s+)?)?(abstract\\s+)?class\\b|[=(]\\s*class\\b
; These name no parent, because fields and assignments make a pattern many times slower to compile.
(_ name: (property_identifier) @name type: (type_annotation) @annotation @wrapped)
(_ name: (property_identifier) @name value: [(new_expression) (call_expression) (identifier)] @value)
(_ name: (property_identifier) @name value: [(arrow_function) (function_expression)] @callable) @method
(_ name: (private_property_identifier) @name type: (type_annotation) @annotation @wrapped)
(_ name: (private_property_identifier) @name value: [(new_expression) (call_expression) (identifier)] @value)
(_ name: (private_property_identifier) @name value: [(arrow_function) (function_expression)] @callable) @method
(public_field_definition (decorator) @wrapped name: (_) @name)
(_ left: (member_expression object: (this) property: (_) @name @hoisted) "=" right: (_) @value) @field

;; Only for files that match: (=|\\bdefault)\\s*class\\b
(variable_declarator name: (identifier) @name value: (class (class_heritage (extends_clause value: (_) @base))? body: (_) @body)) @class
(export_statement "default" @name value: (class (class_heritage (extends_clause value: (_) @base))? body: (_) @body)) @class

;; Only for files that match: \\bexports(\\.\\w|\\s*=[^=])|\\.prototype\\.\\w+\\s*=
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
`;function A(e,t=!1){let n=e.length,r=0,i=``,a=0,o=16,s=0,c=0,l=0,u=0,d=0;function f(t,n){let i=0,a=0;for(;i<t||!n;){let t=e.charCodeAt(r);if(t>=48&&t<=57)a=a*16+t-48;else if(t>=65&&t<=70)a=a*16+t-65+10;else if(t>=97&&t<=102)a=a*16+t-97+10;else break;r++,i++}return i<t&&(a=-1),a}function p(){let t=r;if(e.charCodeAt(r)===48)r++;else for(r++;r<e.length&&N(e.charCodeAt(r));)r++;if(r<e.length&&e.charCodeAt(r)===46){if(++r<e.length&&N(e.charCodeAt(r)))for(r++;r<e.length&&N(e.charCodeAt(r));)r++;else return d=3,e.substring(t,r)}let n=r;if(r<e.length&&(e.charCodeAt(r)===69||e.charCodeAt(r)===101)){if((++r<e.length&&e.charCodeAt(r)===43||e.charCodeAt(r)===45)&&r++,r<e.length&&N(e.charCodeAt(r))){for(r++;r<e.length&&N(e.charCodeAt(r));)r++;n=r}else d=3}return e.substring(t,n)}function m(){let t=``,i=r;for(;;){if(r>=n){t+=e.substring(i,r),d=2;break}let a=e.charCodeAt(r);if(a===34){t+=e.substring(i,r),r++;break}if(a===92){if(t+=e.substring(i,r),++r>=n){d=2;break}switch(e.charCodeAt(r++)){case 34:t+=`"`;break;case 92:t+=`\\`;break;case 47:t+=`/`;break;case 98:t+=`\b`;break;case 102:t+=`\f`;break;case 110:t+=`
`;break;case 114:t+=`\r`;break;case 116:t+=`	`;break;case 117:let e=f(4,!0);e>=0?t+=String.fromCharCode(e):d=4;break;default:d=5}i=r}else{if(a>=0&&a<=31){if(M(a)){t+=e.substring(i,r),d=2;break}d=6}r++}}return t}function h(){if(i=``,d=0,a=r,c=s,u=l,r>=n)return a=n,o=17;let t=e.charCodeAt(r);if(j(t)){do r++,i+=String.fromCharCode(t),t=e.charCodeAt(r);while(j(t));return o=15}if(M(t))return r++,i+=String.fromCharCode(t),t===13&&e.charCodeAt(r)===10&&(r++,i+=`
`),s++,l=r,o=14;switch(t){case 123:return r++,o=1;case 125:return r++,o=2;case 91:return r++,o=3;case 93:return r++,o=4;case 58:return r++,o=6;case 44:return r++,o=5;case 34:return r++,i=m(),o=10;case 47:let c=r-1;if(e.charCodeAt(r+1)===47){for(r+=2;r<n&&!M(e.charCodeAt(r));)r++;return i=e.substring(c,r),o=12}if(e.charCodeAt(r+1)===42){r+=2;let t=n-1,a=!1;for(;r<t;){let t=e.charCodeAt(r);if(t===42&&e.charCodeAt(r+1)===47){r+=2,a=!0;break}r++,M(t)&&(t===13&&e.charCodeAt(r)===10&&r++,s++,l=r)}return a||(r++,d=1),i=e.substring(c,r),o=13}return i+=String.fromCharCode(t),r++,o=16;case 45:if(i+=String.fromCharCode(t),++r===n||!N(e.charCodeAt(r)))return o=16;case 48:case 49:case 50:case 51:case 52:case 53:case 54:case 55:case 56:case 57:return i+=p(),o=11;default:for(;r<n&&g(t);)r++,t=e.charCodeAt(r);if(a!==r){switch(i=e.substring(a,r)){case`true`:return o=8;case`false`:return o=9;case`null`:return o=7}return o=16}return i+=String.fromCharCode(t),r++,o=16}}function g(e){if(j(e)||M(e))return!1;switch(e){case 125:case 93:case 123:case 91:case 34:case 58:case 44:case 47:return!1}return!0}return{setPosition:function(e){r=e,i=``,a=0,o=16,d=0},getPosition:()=>r,scan:t?function(){let e;do e=h();while(e>=12&&e<=15);return e}:h,getToken:()=>o,getTokenValue:()=>i,getTokenOffset:()=>a,getTokenLength:()=>r-a,getTokenStartLine:()=>c,getTokenStartCharacter:()=>a-u,getTokenError:()=>d}}function j(e){return e===32||e===9}function M(e){return e===10||e===13}function N(e){return e>=48&&e<=57}var le;{let e=le||={};e[e.lineFeed=10]=`lineFeed`,e[e.carriageReturn=13]=`carriageReturn`,e[e.space=32]=`space`,e[e._0=48]=`_0`,e[e._1=49]=`_1`,e[e._2=50]=`_2`,e[e._3=51]=`_3`,e[e._4=52]=`_4`,e[e._5=53]=`_5`,e[e._6=54]=`_6`,e[e._7=55]=`_7`,e[e._8=56]=`_8`,e[e._9=57]=`_9`,e[e.a=97]=`a`,e[e.b=98]=`b`,e[e.c=99]=`c`,e[e.d=100]=`d`,e[e.e=101]=`e`,e[e.f=102]=`f`,e[e.g=103]=`g`,e[e.h=104]=`h`,e[e.i=105]=`i`,e[e.j=106]=`j`,e[e.k=107]=`k`,e[e.l=108]=`l`,e[e.m=109]=`m`,e[e.n=110]=`n`,e[e.o=111]=`o`,e[e.p=112]=`p`,e[e.q=113]=`q`,e[e.r=114]=`r`,e[e.s=115]=`s`,e[e.t=116]=`t`,e[e.u=117]=`u`,e[e.v=118]=`v`,e[e.w=119]=`w`,e[e.x=120]=`x`,e[e.y=121]=`y`,e[e.z=122]=`z`,e[e.A=65]=`A`,e[e.B=66]=`B`,e[e.C=67]=`C`,e[e.D=68]=`D`,e[e.E=69]=`E`,e[e.F=70]=`F`,e[e.G=71]=`G`,e[e.H=72]=`H`,e[e.I=73]=`I`,e[e.J=74]=`J`,e[e.K=75]=`K`,e[e.L=76]=`L`,e[e.M=77]=`M`,e[e.N=78]=`N`,e[e.O=79]=`O`,e[e.P=80]=`P`,e[e.Q=81]=`Q`,e[e.R=82]=`R`,e[e.S=83]=`S`,e[e.T=84]=`T`,e[e.U=85]=`U`,e[e.V=86]=`V`,e[e.W=87]=`W`,e[e.X=88]=`X`,e[e.Y=89]=`Y`,e[e.Z=90]=`Z`,e[e.asterisk=42]=`asterisk`,e[e.backslash=92]=`backslash`,e[e.closeBrace=125]=`closeBrace`,e[e.closeBracket=93]=`closeBracket`,e[e.colon=58]=`colon`,e[e.comma=44]=`comma`,e[e.dot=46]=`dot`,e[e.doubleQuote=34]=`doubleQuote`,e[e.minus=45]=`minus`,e[e.openBrace=123]=`openBrace`,e[e.openBracket=91]=`openBracket`,e[e.plus=43]=`plus`,e[e.slash=47]=`slash`,e[e.formFeed=12]=`formFeed`,e[e.tab=9]=`tab`}Array(20).fill(0).map((e,t)=>` `.repeat(t)),Array(200).fill(0).map((e,t)=>`
`+` `.repeat(t)),Array(200).fill(0).map((e,t)=>`\r`+` `.repeat(t)),Array(200).fill(0).map((e,t)=>`\r
`+` `.repeat(t)),Array(200).fill(0).map((e,t)=>`
`+`	`.repeat(t)),Array(200).fill(0).map((e,t)=>`\r`+`	`.repeat(t)),Array(200).fill(0).map((e,t)=>`\r
`+`	`.repeat(t));var P;{let e=P||={};e.DEFAULT={allowTrailingComma:!1}}function F(e){switch(e.type){case`array`:return e.children.map(F);case`object`:let t=Object.create(null);for(let n of e.children){let e=n.children[1];e&&(t[n.children[0].value]=F(e))}return t;case`null`:case`string`:case`number`:case`boolean`:return e.value}}function I(e,t,n=P.DEFAULT){let r=A(e,!1),i=[],a=0;function o(e){return e?t=>a===0&&e(t,r.getTokenOffset(),r.getTokenLength(),r.getTokenStartLine(),r.getTokenStartCharacter()):()=>!0}function s(e){return e?t=>a===0&&e(t,r.getTokenOffset(),r.getTokenLength(),r.getTokenStartLine(),r.getTokenStartCharacter(),()=>i.slice()):()=>!0}function c(e){return e?()=>{a>0?a++:e(r.getTokenOffset(),r.getTokenLength(),r.getTokenStartLine(),r.getTokenStartCharacter(),()=>i.slice())===!1&&(a=1)}:()=>!0}function l(e){return e?()=>{a>0&&a--,a===0&&e(r.getTokenOffset(),r.getTokenLength(),r.getTokenStartLine(),r.getTokenStartCharacter())}:()=>!0}let u=c(t.onObjectBegin),d=s(t.onObjectProperty),f=l(t.onObjectEnd),p=c(t.onArrayBegin),m=l(t.onArrayEnd),h=s(t.onLiteralValue),g=o(t.onSeparator),ee=function(e){return e?()=>a===0&&e(r.getTokenOffset(),r.getTokenLength(),r.getTokenStartLine(),r.getTokenStartCharacter()):()=>!0}(t.onComment),_=o(t.onError),v=n&&n.disallowComments,y=n&&n.allowTrailingComma;function b(){for(;;){let e=r.scan();switch(r.getTokenError()){case 4:x(14);break;case 5:x(15);break;case 3:x(13);break;case 1:v||x(11);break;case 2:x(12);break;case 6:x(16)}switch(e){case 12:case 13:v?x(10):ee();break;case 16:x(1);break;case 15:case 14:break;default:return e}}}function x(e,t=[],n=[]){if(_(e),t.length+n.length>0){let e=r.getToken();for(;e!==17;){if(t.indexOf(e)!==-1){b();break}if(n.indexOf(e)!==-1)break;e=b()}}}function S(e){let t=r.getTokenValue();return e?h(t):(d(t),i.push(t)),b(),!0}function C(){switch(r.getToken()){case 11:let e=r.getTokenValue(),t=Number(e);isNaN(t)&&(x(2),t=0),h(t);break;case 7:h(null);break;case 8:h(!0);break;case 9:h(!1);break;default:return!1}return b(),!0}function w(){return r.getToken()===10?(S(!1),r.getToken()===6?(g(`:`),b(),D()||x(4,[],[2,5])):x(5,[],[2,5]),i.pop(),!0):(x(3,[],[2,5]),!1)}function T(){u(),b();let e=!1;for(;r.getToken()!==2&&r.getToken()!==17;){if(r.getToken()===5){if(e||x(4,[],[]),g(`,`),b(),r.getToken()===2&&y)break}else e&&x(6,[],[]);w()||x(4,[],[2,5]),e=!0}return f(),r.getToken()===2?b():x(7,[2],[]),!0}function E(){p(),b();let e=!0,t=!1;for(;r.getToken()!==4&&r.getToken()!==17;){if(r.getToken()===5){if(t||x(4,[],[]),g(`,`),b(),r.getToken()===4&&y)break}else t&&x(6,[],[]);e?(i.push(0),e=!1):i[i.length-1]++,D()||x(4,[],[4,5]),t=!0}return m(),e||i.pop(),r.getToken()===4?b():x(8,[4],[]),!0}function D(){switch(r.getToken()){case 3:return E();case 1:return T();case 10:return S(!0);default:return C()}}return b(),r.getToken()===17?n.allowEmptyContent?!0:(x(4,[],[]),!1):D()?(r.getToken()!==17&&x(9,[],[]),!0):(x(4,[],[]),!1)}function ue(e){switch(typeof e){case`boolean`:return`boolean`;case`number`:return`number`;case`string`:return`string`;case`object`:return e?Array.isArray(e)?`array`:`object`:`null`;default:return`null`}}const de=A;var et;{let e=et||={};e[e.None=0]=`None`,e[e.UnexpectedEndOfComment=1]=`UnexpectedEndOfComment`,e[e.UnexpectedEndOfString=2]=`UnexpectedEndOfString`,e[e.UnexpectedEndOfNumber=3]=`UnexpectedEndOfNumber`,e[e.InvalidUnicode=4]=`InvalidUnicode`,e[e.InvalidEscapeCharacter=5]=`InvalidEscapeCharacter`,e[e.InvalidCharacter=6]=`InvalidCharacter`}var tt;{let e=tt||={};e[e.OpenBraceToken=1]=`OpenBraceToken`,e[e.CloseBraceToken=2]=`CloseBraceToken`,e[e.OpenBracketToken=3]=`OpenBracketToken`,e[e.CloseBracketToken=4]=`CloseBracketToken`,e[e.CommaToken=5]=`CommaToken`,e[e.ColonToken=6]=`ColonToken`,e[e.NullKeyword=7]=`NullKeyword`,e[e.TrueKeyword=8]=`TrueKeyword`,e[e.FalseKeyword=9]=`FalseKeyword`,e[e.StringLiteral=10]=`StringLiteral`,e[e.NumericLiteral=11]=`NumericLiteral`,e[e.LineCommentTrivia=12]=`LineCommentTrivia`,e[e.BlockCommentTrivia=13]=`BlockCommentTrivia`,e[e.LineBreakTrivia=14]=`LineBreakTrivia`,e[e.Trivia=15]=`Trivia`,e[e.Unknown=16]=`Unknown`,e[e.EOF=17]=`EOF`}const L=function(e,t=[],n=P.DEFAULT){let r=null,i=[],a=[];function o(e){Array.isArray(i)?i.push(e):r!==null&&(i[r]=e)}return I(e,{onObjectBegin:()=>{let e={};o(e),a.push(i),i=e,r=null},onObjectProperty:e=>{r=e},onObjectEnd:()=>{i=a.pop()},onArrayBegin:()=>{let e=[];o(e),a.push(i),i=e,r=null},onArrayEnd:()=>{i=a.pop()},onLiteralValue:o,onError:(e,n,r)=>{t.push({error:e,offset:n,length:r})}},n),i[0]},nt=function(e,t=[],n=P.DEFAULT){let r={type:`array`,offset:-1,length:-1,children:[],parent:void 0};function i(e){r.type===`property`&&(r.length=e-r.offset,r=r.parent)}function a(e){return r.children.push(e),e}I(e,{onObjectBegin:e=>{r=a({type:`object`,offset:e,length:-1,parent:r,children:[]})},onObjectProperty:(e,t,n)=>{r=a({type:`property`,offset:t,length:-1,parent:r,children:[]}),r.children.push({type:`string`,value:e,offset:t,length:n,parent:r})},onObjectEnd:(e,t)=>{i(e+t),r.length=e+t-r.offset,r=r.parent,i(e+t)},onArrayBegin:(e,t)=>{r=a({type:`array`,offset:e,length:-1,parent:r,children:[]})},onArrayEnd:(e,t)=>{r.length=e+t-r.offset,r=r.parent,i(e+t)},onLiteralValue:(e,t,n)=>{a({type:ue(e),offset:t,length:n,parent:r,value:e}),i(t+n)},onSeparator:(e,t,n)=>{r.type===`property`&&(e===`:`?r.colonOffset=t:e===`,`&&i(t))},onError:(e,n,r)=>{t.push({error:e,offset:n,length:r})}},n);let o=r.children[0];return o&&delete o.parent,o},rt=F,it=I;var at;{let e=at||={};e[e.InvalidSymbol=1]=`InvalidSymbol`,e[e.InvalidNumberFormat=2]=`InvalidNumberFormat`,e[e.PropertyNameExpected=3]=`PropertyNameExpected`,e[e.ValueExpected=4]=`ValueExpected`,e[e.ColonExpected=5]=`ColonExpected`,e[e.CommaExpected=6]=`CommaExpected`,e[e.CloseBraceExpected=7]=`CloseBraceExpected`,e[e.CloseBracketExpected=8]=`CloseBracketExpected`,e[e.EndOfFileExpected=9]=`EndOfFileExpected`,e[e.InvalidCommentToken=10]=`InvalidCommentToken`,e[e.UnexpectedEndOfComment=11]=`UnexpectedEndOfComment`,e[e.UnexpectedEndOfString=12]=`UnexpectedEndOfString`,e[e.UnexpectedEndOfNumber=13]=`UnexpectedEndOfNumber`,e[e.InvalidUnicode=14]=`InvalidUnicode`,e[e.InvalidEscapeCharacter=15]=`InvalidEscapeCharacter`,e[e.InvalidCharacter=16]=`InvalidCharacter`}function ot(e){switch(e){case 1:return`InvalidSymbol`;case 2:return`InvalidNumberFormat`;case 3:return`PropertyNameExpected`;case 4:return`ValueExpected`;case 5:return`ColonExpected`;case 6:return`CommaExpected`;case 7:return`CloseBraceExpected`;case 8:return`CloseBracketExpected`;case 9:return`EndOfFileExpected`;case 10:return`InvalidCommentToken`;case 11:return`UnexpectedEndOfComment`;case 12:return`UnexpectedEndOfString`;case 13:return`UnexpectedEndOfNumber`;case 14:return`InvalidUnicode`;case 15:return`InvalidEscapeCharacter`;case 16:return`InvalidCharacter`}return`<unknown ParseErrorCode>`}function R(e,t,n){return e.has(t)||e.set(t,n()),e.get(t)}const z=/* @__PURE__ */ new WeakMap,B=e=>typeof e==`object`&&!!e,V=e=>[e??[]].flat();function H(e,t){let n=t.text(e);if(n===void 0)return;let r=z.get(t)??/* @__PURE__ */ new Map;return z.set(t,r),R(r,e,()=>{let r=[],i=L(n,r,{allowTrailingComma:!0,allowEmptyContent:!0});return r.length>0&&t.complain(e,`it is not valid JSON, so imports that depend on it may be missed`),B(i)?i:void 0})}function U(e,t){if(!B(e))return[];if(Object.hasOwn(e,t))return V(e[t]);let[n]=Object.keys(e).map(e=>({key:e,parts:e.split(`*`)})).filter(({parts:[e=``,n]})=>n!==void 0&&t.startsWith(e)&&t.endsWith(n)).sort((e,t)=>t.key.indexOf(`*`)-e.key.indexOf(`*`));if(!n)return[];let[r=``,i=``]=n.parts,a=t.slice(r.length,t.length-i.length),o=e=>typeof e==`string`?e.split(`*`).join(a):B(e)?Object.values(e).map(o):void 0;return V(e[n.key]).map(o)}function st(e,t,i){return ct(t,i).flatMap(t=>{let{baseUrl:a,paths:o,pathsFolder:s=``}=W(t,i,[]),c=U(o,e).filter(e=>typeof e==`string`).map(e=>/^\$\{configDir\}/.test(e)?r(n(t),e.replace(/^.*?\}/,`.`)):r(a??s,e));return a===void 0?c:[...c,r(a,e)]})}function ct(e,t){let a=i(e).flatMap(e=>[`tsconfig.json`,`jsconfig.json`,`tsconfig.base.json`].map(t=>r(e,t))).find(t.has);return a?[a,...V(H(a,t)?.references).map(e=>r(n(a),B(e)?String(e.path):``)).filter(e=>t.has(e)&&n(e)===n(a))]:[]}function W(e,t,i){let a=i.includes(e)?void 0:H(e,t),o=V(a?.extends).flatMap(n=>lt(String(n),e,t)??[]).map(n=>W(n,t,[...i,e])),{baseUrl:s,paths:c}=B(a?.compilerOptions)?a.compilerOptions:{};return Object.assign({},...o,typeof s==`string`?{baseUrl:r(n(e),s)}:{},c?{paths:c,pathsFolder:n(e)}:{})}function lt(e,t,i){let a=(e,t)=>[t,`${t}.json`,`${t}/tsconfig.json`].map(t=>r(e,t)).find(i.has);if(e.startsWith(`.`))return a(n(t),e);let[,o,s=``]=/^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(e)??[],c=i.withStem(`package`).find(e=>i.text(e)?.includes(`"${o}"`)&&H(e,i)?.name===o);return c&&a(n(c),`.${s}`)}const G=[`.ts`,`.tsx`,`.js`,`.jsx`,`.mjs`,`.cjs`,`.mts`,`.cts`,`.d.ts`],ut={".js":[`.ts`,`.tsx`],".jsx":[`.tsx`],".mjs":[`.mts`],".cjs":[`.cts`]},K=/^(?:\.\/)?(?:(?:dist|build|lib|out|esm|cjs|es|types)\/)+/;function q(e,{from:t,files:n}){let[,i=e,a=``]=/^(.*)(\.[cm]?jsx?)$/.exec(e)??[],o=(ut[a]??[]).map(e=>i+e);return[.../\.[cm]?tsx?$/.test(t)?[...o,e]:[e,...o],...G.map(t=>e+t),...G.map(t=>r(e,`index${t}`)),`${i}.d.ts`].find(n.has)}function J(e,t){let n=H(r(e,`package.json`),t);return n&&{folder:e,manifest:n}}function dt(e){let{specifier:t,from:r,files:a}=e,c=i(r).flatMap(e=>J(e,a)??[]),[l]=c;if(t.startsWith(`#`))return l&&Z(l,U(l.manifest.imports,t).flatMap(Y),e);let[,u=``,d=``]=/^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(t)??[],f=a.withStem(`package`).filter(e=>e.endsWith(`package.json`)&&!s(e)&&a.text(e)?.includes(`"${u}"`)).sort(o(r)).map(e=>J(n(e),a)).find(e=>e?.manifest.name===u);if(!(!f||e.mustBeCertain&&!en(f,c)))return X(f,`.${d}`,e)}function en({manifest:e},t){let n=t.flatMap(({manifest:e})=>[e.dependencies,e.devDependencies,e.peerDependencies]).map(t=>t?.[String(e.name)]).find(e=>typeof e==`string`);return n===void 0||/^(workspace:|file:|link:|\*$)/.test(n)?!0:n.replace(/^[~^]/,``)===e.version&&t.some(e=>e.manifest.workspaces)}function Y(e){return typeof e==`string`?[e]:e&&typeof e==`object`?Object.values(e).flatMap(Y):[]}function X(e,t,n){if(!e)return;let{exports:r,source:i,module:a,main:o,types:s}=e.manifest,c=U(r,t).flatMap(Y);return t===`.`?Z(e,[...Y([i,Object.keys(r??{}).some(e=>e.startsWith(`.`))?c:r,a,o,s]),`index`],n):Z(e,[...c,t],n)}function Z({folder:e},t,n){return t.flatMap(e=>{let t=e.replace(K,``).replace(/(\.d)?\.[cm]?[jt]sx?$/,``),n=[r(`src`,t),t];return K.test(e)&&!e.includes(`lib/`)?[...n,e]:[e,...n]}).map(t=>q(r(e,t),n)).find(Boolean)}const tn=/\bmodule\.exports\b|^\s*exports\s*[.[=]|\(\s*exports\s*[,)]/m,nn=/\bexports\b(?!\.[\w$]+|\s*=\s*\{)/,rn=[{grammars:{ts:`typescript`,mts:`typescript`,cts:`typescript`,tsx:`tsx`,js:`tsx`,jsx:`tsx`,mjs:`tsx`,cjs:`tsx`},query:e=>e===`tsx`?k:k.replace(/^\(jsx_.*$/gm,``),syntax:{names:[`identifier`,`type_identifier`,`shorthand_property_identifier`],memberNames:[`property_identifier`,`private_property_identifier`],members:{member_expression:[`object`,`property`],nested_type_identifier:[`module`,`name`],nested_identifier:[0,-1]},calls:{call_expression:[`function`,`arguments`],new_expression:[`constructor`,`arguments`],jsx_opening_element:[`name`],jsx_self_closing_element:[`name`]},wrappers:{parenthesized_expression:-1,await_expression:0,non_null_expression:0,satisfies_expression:0,as_expression:-1,type_annotation:0,parenthesized_type:0,generic_type:`name`,type_query:0},boxes:[`Promise`,`Readonly`,`Partial`,`Required`,`NonNullable`,`Awaited`,`Pick`,`Omit`,`InstanceType`],self:[`this`],super:[`super`],read:function(e,t){if(e.type===`union_type`)return t(e.namedChildren.find(e=>!/^(null|undefined)$/.test(e.text)));if(e.type===`lookup_type`){let n=e.lastNamedChild?.text??``;return{kind:`member`,of:t(e.firstNamedChild),name:T(n)}}if(e.type!==`call_expression`)return;let n=/^(?:require|import)\s*\(\s*(?:\/\*.*?\*\/\s*)?["'`]([^"'`$]+)["'`]\s*,?\s*\)$/.exec(e.text)?.[1];return n?{kind:`module`,specifier:n}:void 0},readParameters:function(e,t){return e.type===`identifier`?[{name:e.text,isOptional:!1,isRest:!1}]:w(e.namedChildren).flatMap(e=>{let n=e.childForFieldName(`pattern`),r=e.childForFieldName(`type`)?.lastNamedChild;return n?.type===`this`?[]:{name:n?.text??e.text,isOptional:e.type!==`required_parameter`||e.childForFieldName(`value`)!==null,isRest:n?.type===`rest_pattern`,isPattern:n?.type===`object_pattern`||n?.type===`array_pattern`,typeText:r?.text,type:r?t(r):void 0}})}},sharing:`exports`,resolveModule:function(e){let{specifier:t,from:i,files:a}=e,o=t=>t.map(t=>q(t,e)).find(Boolean);if(/^\.\.?(\/|$)/.test(t)){let s=r(n(i),t);return o([/(^|\/)\.*$/.test(t)?r(s,`index`):s])??X(J(s,a),`.`,e)}return o(st(t,i,a))??dt(e)},forwarding:/\bexport\s*(type\s*)?[*=]|\bmodule\.exports\s*=/,isPublic:function({name:e,outline:t}){return t.exports.has(e)||[...t.exports.values()].some(({value:t})=>_(t)===e)},skimming:{opensBody:/^(?!.*\b(class|interface|type \w+|constructor)\b).*(\)|=>|\):[^=(]*[\w>\]]) \{\s*$/,reachesOut:/^\s*@|\b(var|exports?|prototype)\b/,declaration:/^\s*(this\.\w+ =|(import|const|let|using|async|function|abstract|class|interface|type|enum|namespace|module|declare)\b)/},certainty:{isOpen:({path:e,text:t})=>/\.d\.[cm]?ts$/.test(e)||tn.test(t)&&nn.test(t),checkedAt:({path:e,text:t})=>/\.[cm]?tsx?$/i.test(e)&&!t.includes(`@ts-nocheck`)?`compile`:void 0,suppression:/@ts-(ignore|expect-error)/}},re,u,d,f,ae,l,ie],an=/\.(c|cc|cpp|cxx|h|hpp|m|mm|swift|php|scala|dart|lua|exs?|erl|hs|ml|clj|pl|zig|vue|svelte|astro)$/i,Q=t=>e.extname(t).slice(1).toLowerCase(),$=e=>rn.find(t=>Object.hasOwn(t.grammars,Q(e))),on=e=>$(e)?.grammars[Q(e)],sn=e=>an.test(e);export{s as A,_ as C,x as D,b as E,o as O,ee as S,v as T,p as _,R as a,C as b,L as c,it as d,D as f,m as g,w as h,$ as i,a as j,n as k,nt as l,T as m,on as n,de as o,E as p,sn as r,rt as s,Q as t,ot as u,y as v,S as w,g as x,h as y};