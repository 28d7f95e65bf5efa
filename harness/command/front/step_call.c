// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/step_call.h"

#include <ctype.h>

#include "command/front/export.h"
#include "command/front/statement.h"

static const char *function_in(const struct template *template,
			       const json_t *step)
{
	const char *name = format("op_%s", text_of(step, "op"));

	if (!template_find(template, name))
		name = format("anytime_%s", text_of(step, "op"));
	return template_find(template, name) ? name : NULL;
}

static const char *variable_of(const struct step_scope *scope,
			       const char *object)
{
	return format("%s%s", object, scope->suffix);
}

/* Where both have the operation, it goes where its objects or its arguments say. */
static enum space choose_space(const struct step_scope *scope,
			       const json_t *step)
{
	json_t *args = json_object_get(step, "args"), *arg;
	const char *name;

	if (!function_in(&scope->templates[SPACE_KERNEL], step))
		return SPACE_USER;
	if (!function_in(&scope->templates[SPACE_USER], step))
		return SPACE_KERNEL;
	if (json_object_get(args, "file"))
		return text_of(json_object_get(args, "file"), "object") ?
			       SPACE_USER :
			       SPACE_KERNEL;
	json_object_foreach(args, name, arg) {
		const char *object = text_of(arg, "object");

		if (object ? !!json_object_get(scope->variables[SPACE_KERNEL],
					       variable_of(scope, object)) :
			     !strcmp(text_of(arg, "choice") ?: "", "kernel"))
			return SPACE_KERNEL;
	}
	return SPACE_USER;
}

static const char *constant_for(const char *name, const char *choice)
{
	char *constant = format("%s_%s", name, choice);

	for (char *at = constant; *at; at++)
		*at = (char)toupper(*at);
	return constant;
}

static const char *argument(const struct step_scope *scope,
			    struct step_call *call, const char *type,
			    const char *name, const json_t *arg)
{
	const char *object = text_of(arg, "object"),
		   *choice = text_of(arg, "choice");

	if (json_object_get(arg, "number"))
		return format("%d", number_of(arg, "number"));
	if (choice && !template_find(&scope->templates[call->space],
				     constant_for(name, choice)))
		call->problem = format("%s=%s", name, choice);
	if (choice)
		return constant_for(name, choice);
	if (!object || !strcmp(type, "const void *"))
		return "NULL";
	if (strcmp(text_of(scope->variables[call->space], variable_of(scope, object)) ?:
			   "",
		   type) != 0)
		call->problem = format("%s as its %s", object, name);
	return variable_of(scope, object);
}

/* Splits "struct x *name" in two, and drops the "_" that follows a keyword. */
static char *split_parameter(char *parameter, const char **type)
{
	char *name = parameter + strlen(parameter);

	parameter += strspn(parameter, " \t\n");
	if (name[-1] == '_')
		*--name = '\0';
	while (name > parameter && strchr(WORD_CHARACTERS, name[-1]))
		name--;
	*type = format("%.*s", (int)(name - parameter), parameter);
	return name;
}

static void note_ignored(struct step_call *call, json_t *args,
			 const struct strings *passed)
{
	const char *name;
	json_t *arg;

	json_object_foreach(args, name, arg) {
		if (strings_have(passed, name) || !strcmp(name, "space") ||
		    json_is_true(json_object_get(arg, "is_default")))
			continue;
		if (text_of(arg, "object"))
			call->problem = format("%s as its %s",
					       text_of(arg, "object"), name);
		strings_add(&call->ignored, name);
	}
}

struct step_call step_call(struct step_scope *scope, const json_t *step)
{
	struct step_call call = { .space = choose_space(scope, step) };
	const struct template *template = &scope->templates[call.space];
	const char *function = function_in(template, step), *made_type = NULL;
	json_t *args = json_object_get(step, "args");
	struct strings values = { 0 }, passed = { 0 };
	char *rest, *parameter;

	if (!function)
		return (struct step_call){ .problem = "this operation" };
	rest = strstr(code_without_comments(template_find(template, function)),
		      format("%s(", function));
	rest = strtok(strchr(rest, '(') + 1, ")");
	while ((parameter = strsep(&rest, ",")) &&
	       strcmp(parameter, "void") != 0) {
		const char *type, *name = split_parameter(parameter, &type);

		strings_add(&passed, name);
		if (!strcmp(name, "made")) {
			made_type = format("%.*s", (int)strlen(type) - 1, type);
			strings_add(
				&values,
				format("&%s",
				       variable_of(scope,
						   text_of(step, "makes"))));
		} else if (!strcmp(name, "result")) {
			strings_add(&values,
				    format("%d",
					   json_object_get(step, "result") ?
						   number_of(step, "result") :
						   1));
		} else {
			strings_add(&values,
				    argument(scope, &call, type, name,
					     json_object_get(args, name)));
		}
	}
	note_ignored(&call, args, &passed);
	if (call.problem)
		return call;
	if (made_type)
		json_object_set_new(scope->variables[call.space],
				    variable_of(scope, text_of(step, "makes")),
				    json_string(made_type));
	call.text = format("%s(%s)", function, strings_join(&values, ", "));
	if (call.space == SPACE_KERNEL && *function == 'o')
		call.text = format("ON_DEVICE(%s)", call.text);
	return call;
}
