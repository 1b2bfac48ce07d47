/* JSON writes a character beyond U+FFFF as two escapes, "\ud83d\ude00", which libyaml refuses. */
#pragma once

/* A copy of the text, to be freed, in which each such pair within double quotes is one of YAML's
 * "\U0001F600". All that follows the quotes keeps its line and column. NULL without memory. */
char *yaml_join_surrogates(const char *text);
