/* Why libyaml could not read a text, in words that help to mend it. */
#pragma once

#include "tree.h"

#include <yaml.h>

/* Sets the line and column of `here`. Returns false. */
bool yaml_describe_error(const yaml_parser_t *parser, const char *text, YamlNode *here,
                         Problem *problem);
