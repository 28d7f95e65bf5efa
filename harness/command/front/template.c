// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/template.h"

#include <fnmatch.h>
#include <regex.h>

#include "command/front/places.h"
#include "command/front/statement.h"

/* The last group of each alternative is the name. */
#define DEFINITION                                                          \
	"^#define ([A-Za-z_0-9]+)|^(static )?(struct|union) ([a-z_]+) [{]|" \
	"^\t([A-Z][A-Z_0-9]+)( = .*)?,$|^[}] ([a-z_]+)|"                    \
	"^static [A-Z_]+[(]([a-z_]+)[)]|"                                   \
	"^(static [^=(]*[ *])?([a-z_0-9]+)([(][^(]|[[;]| =)"
#define NR_GROUPS 12

static void note_names(struct template *template, const char *text)
{
	static const int name_groups[] = { 1, 4, 5, 7, 8, 10 };
	static regex_t definition;
	char *rest = code_without_comments(text), *line;
	regmatch_t groups[NR_GROUPS];

	if (!definition.re_nsub)
		regcomp(&definition, DEFINITION, REG_EXTENDED);
	while ((line = strsep(&rest, "\n"))) {
		if (regexec(&definition, line, NR_GROUPS, groups, 0))
			continue;
		for (unsigned int i = 0; i < COUNT_OF(name_groups); i++) {
			const regmatch_t name = groups[name_groups[i]];

			if (name.rm_so >= 0)
				json_object_setn_new(
					template->names, line + name.rm_so,
					name.rm_eo - name.rm_so,
					json_integer(template->nr_pieces));
		}
	}
}

static void add_piece(struct template *template, unsigned int file,
		      const char *text)
{
	const char *code = code_without_comments(text);
	struct template_piece piece = { .text = text, .file = file };

	code += strspn(code, " \n");
	piece.comes_along = strstr(code, "#include") ||
			    strstr(code, "\nmodule_") ||
			    fnmatch("@(static|struct|union|enum|#define) *",
				    code, FNM_EXTMATCH);
	note_names(template, text);
	template->pieces = reallocate(template->pieces, template->nr_pieces + 1,
				      sizeof(piece));
	template->pieces[template->nr_pieces++] = piece;
}

static void read_file(struct template *template, const char *folder,
		      const char *name, const char *provider)
{
	const unsigned int file = template->files.count;
	char *rest = file_text(format("%s/%s", folder, name)), *line;
	const char *piece = "";

	strings_add(&template->files, name);
	/* The first comment is the licence, and the second is about the file. */
	rest = strstr(strchr(rest, '\n'), "*/\n") + strlen("*/\n");
	while ((line = strsep(&rest, "\n"))) {
		const char *header = strncmp(line, "#include \"", 10) ?
					     NULL :
					     strtok(line + 10, "\"");

		if (header && !strcmp(header, "rxe.h"))
			header = format("%s.h", provider);
		if (header && !strings_have(&template->files, header)) {
			read_file(template, folder, header, provider);
		} else if (!header && (*line || (rest && *rest == '\t'))) {
			piece = format("%s%s\n", piece, line);
		} else if (!header && *piece) {
			add_piece(template, file, piece);
			piece = "";
		}
	}
}

void template_open(struct template *template, const char *folder,
		   const char *provider)
{
	const char *path = format("%s/export/%s", sources_folder(), folder);
	const struct strings names = folder_list(path);

	*template = (struct template){ .names = json_object() };
	for (unsigned int i = 0; i < names.count; i++)
		if (!fnmatch("*.c", names.items[i], 0))
			read_file(template, path, names.items[i], provider);
}

const char *template_find(const struct template *template, const char *name)
{
	const json_t *index = json_object_get(template->names, name);

	return index ? template->pieces[json_integer_value(index)].text : NULL;
}

static void use_names_in(struct template *template, const char *text);

static void use_piece(struct template *template, struct template_piece *piece)
{
	if (piece->is_used)
		return;
	piece->is_used = true;
	if (strstr(piece->text, "#include"))
		return;
	use_names_in(template, piece->text);
	for (unsigned int i = 0; i < template->nr_pieces; i++)
		if (template->pieces[i].file == piece->file &&
		    template->pieces[i].comes_along)
			use_piece(template, &template->pieces[i]);
}

/* A member may have the name of a function, and a variable that of a structure. */
static void use_names_in(struct template *template, const char *text)
{
	const char *code = code_without_comments(text);

	for (const char *at = code; *at;
	     at += strspn(at, WORD_CHARACTERS) ?: 1) {
		const json_t *index = json_object_getn(
			template->names, at, strspn(at, WORD_CHARACTERS));
		const char *end = at + strspn(at, WORD_CHARACTERS);
		struct template_piece *piece =
			&template->pieces[json_integer_value(index)];
		const bool is_tag =
			strstr(piece->text,
			       format("struct %.*s {", (int)(end - at), at));

		if (index && (at == code || !strchr(".>", at[-1])) &&
		    (!is_tag ||
		     (at - code >= 7 && !strncmp(at - 7, "struct ", 7))))
			use_piece(template, piece);
	}
}

static void write_includes(FILE *out, const struct template *template)
{
	struct strings written = { 0 };

	for (unsigned int i = 0; i < template->nr_pieces; i++) {
		char *rest = format("%s", template->pieces[i].text), *line;

		if (!template->pieces[i].is_used || !strstr(rest, "#include"))
			continue;
		while ((line = strsep(&rest, "\n")))
			if (*line && !strings_have(&written, line))
				strings_add(&written, line);
	}
	fprintf(out, "%s\n", strings_join(&written, "\n"));
}

void template_write(FILE *out, struct template *template, const char *code)
{
	use_names_in(template, code);
	write_includes(out, template);
	for (unsigned int i = 0; i < template->nr_pieces; i++)
		if (template->pieces[i].is_used &&
		    !strstr(template->pieces[i].text, "#include"))
			fprintf(out, "\n%s", template->pieces[i].text);
	fprintf(out, "\n%s", code);
}
