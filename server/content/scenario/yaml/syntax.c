#include "syntax.h"

#include "base/text_file.h"

#include <string.h>

/* The causes that cannot be seen in an editor, and that libyaml does not name. */
static const char *invisible_cause(const char *text, int line_number)
{
    TextLine line = text_lines(text);
    while (text_next_line(&line) && line.number <= line_number) {
        const char *space = line.number >= line_number - 1 ? strstr(line.text, "\xC2\xA0") : NULL;
        if (space && space < line.rest)
            return "there is a no-break space here or just above; type an ordinary one";
        if (line.number == line_number && line.text[strspn(line.text, " ")] == '\t')
            return "this line is indented with a tab, and YAML needs spaces";
    }
    return NULL;
}

bool yaml_describe_error(const yaml_parser_t *parser, const char *text, YamlNode *here,
                         Problem *problem)
{
    *here = (YamlNode){.line = (int)parser->problem_mark.line + 1,
                       .column = (int)parser->problem_mark.column + 1};
    const char *cause = invisible_cause(text, here->line);
    if (cause && parser->error != YAML_READER_ERROR)
        return problem_set(problem, "%s", cause);
    if (parser->error != YAML_READER_ERROR)
        return problem_set(problem, "this is not valid YAML: %s%s%s",
                           parser->problem ? parser->problem : "out of memory",
                           parser->context ? " " : "", parser->context ? parser->context : "");
    *here = (YamlNode){.line = 1, .column = 1};
    for (size_t i = 0; i < parser->problem_offset && text[i]; i++) {
        here->line += text[i] == '\n';
        here->column = text[i] == '\n' ? 1 : here->column + 1;
    }
    return problem_set(problem, "this is not plain UTF-8 text (%s); save the file as UTF-8",
                       parser->problem);
}
