/* Rules by the bytes that they need, so that most are never run on most lines. */
#include "strip/layer.h"

static void index_add(struct rule_index *index, size_t rule, const struct regex *regex)
{
    bool bytes[256];
    if (!regex_needs(regex, bytes))
        index->always |= index_bit(rule);
    for (size_t byte = 0; byte < 256; byte++)
        index->by_byte[byte] |= bytes[byte] ? index_bit(rule) : 0;
}

void strip_prepare(struct strip_setup *setup)
{
    setup->by_regex = setup->by_evidence = (struct rule_index){0};
    for (size_t i = 0; i < setup->rules.count; i++) {
        const struct rule *rule = &setup->rules.items[i];
        setup->has_users_rules |= rule->is_users;
        if (rule->disabled)
            continue;
        index_add(&setup->by_regex, i, rule->regex);
        bool rewrites = rule->action == ACTION_DELETE || rule->action == ACTION_REPLACE;
        if (!rewrites || rule->code == CODE_GLUED || rule->is_users)
            setup->line_layers |= index_bit(i);
        if (rule->evidence)
            index_add(&setup->by_evidence, i, rule->evidence);
    }
}

uint64_t index_lookup(const struct rule_index *index, struct span text)
{
    uint64_t rules = index->always;
    for (size_t i = 0; i < text.length; i++)
        rules |= index->by_byte[(unsigned char)text.text[i]];
    return rules;
}
