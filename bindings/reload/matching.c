#include "matching.h"

#include <ctype.h>
#include <string.h>

#include "common.h"
#include "paths.h"
#include "stable_sort.h"

// A name as short as `M` is used for unrelated classes in file after file.
enum { MIN_TELLING_NAME = 3 };

typedef struct Overlap {
  int members[2], functions[2];
  int shared_names, identical, identical_functions;
} Overlap;

static Overlap overlap_of(const Definition *a, const Definition *b) {
  const Signature *signatures[2] = {a->signature, b->signature};
  Overlap overlap = {{a->signature->count, b->signature->count}, .functions = {0, 0}};
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < signatures[side]->count; i++)
      overlap.functions[side] += signatures[side]->entries[i].is_own_code;
  for (int i = 0, j = 0; i < a->signature->count && j < b->signature->count;) {
    const SignatureEntry *first = &a->signature->entries[i], *second = &b->signature->entries[j];
    i += first->name <= second->name;
    j += first->name >= second->name;
    if (first->name != second->name) continue;
    overlap.shared_names++;
    overlap.identical += first->content == second->content;
    overlap.identical_functions += first->content == second->content && first->is_own_code;
  }
  return overlap;
}

// `FireBall` and `fire_ball.lua` are alike.
static bool are_alike(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "_-");
    b += strspn(b, "_-");
    if (!*a || *a == '.' || !*b || *b == '.') return (!*a || *a == '.') && (!*b || *b == '.');
    if (tolower((unsigned char)*a) != tolower((unsigned char)*b)) return false;
  }
}

// A class that is all that its file returns also goes by the file's name.
bool definitions_share_name(const Definition *a, const Definition *b) {
  if (strcmp(definition_title(a), definition_title(b)) == 0) return true;
  return (a->is_result && are_alike(path_last_part(a->file), definition_title(b))) ||
         (b->is_result && are_alike(path_last_part(b->file), definition_title(a)));
}

bool definitions_share_file(const Definition *a, const Definition *b) { return strcmp(a->file, b->file) == 0; }

// Every file has a result, but a key in it means the same in another file.
static bool share_export(const Definition *a, const Definition *b) {
  return a->export_key && a->export_key == b->export_key && (!a->is_result || definitions_share_file(a, b));
}

static bool are_identical(const Definition *a, const Definition *b) {
  Overlap overlap = overlap_of(a, b);
  return overlap.identical == MAX(overlap.members[0], overlap.members[1]);
}

// Over half of the functions are the same, token for token.
static bool share_most_code(const Definition *a, const Definition *b) {
  Overlap overlap = overlap_of(a, b);
  return 2 * overlap.identical_functions > MAX(overlap.functions[0], overlap.functions[1]);
}

// At least half of the smaller one's members have namesakes in the other.
static bool share_members(const Definition *a, const Definition *b) {
  Overlap overlap = overlap_of(a, b);
  return 2 * overlap.shared_names >= MIN(overlap.members[0], overlap.members[1]);
}

static bool is_name_taken(const DefinitionList *list, const Definition *named, const Definition *except) {
  for (int i = 0; i < list->count; i++) {
    const Definition *other = list->items[i];
    if (other != except && !other->successor && !other->predecessor && definitions_share_name(other, named))
      return true;
  }
  return false;
}

// Says whether `now` may be what has become of `before`.
typedef bool Evidence(const MatchInput *input, const Definition *before, const Definition *now);

static bool by_name_and_export(const MatchInput *input, const Definition *before, const Definition *now) {
  (void)input;
  return share_export(before, now) && !now->is_doubted && definitions_share_name(before, now);
}

// Classes with no code are all alike, so in different files even a shared name says little.
static bool by_name_and_identical_code(const MatchInput *input, const Definition *before, const Definition *now) {
  (void)input;
  return definitions_share_name(before, now) && are_identical(before, now) &&
         (before->signature->count > 0 || definitions_share_file(before, now));
}

static bool by_name_and_most_code(const MatchInput *input, const Definition *before, const Definition *now) {
  (void)input;
  return definitions_share_name(before, now) && share_most_code(before, now);
}

static bool has_telling_name(const Definition *definition) {
  return strlen(definition_title(definition)) >= MIN_TELLING_NAME;
}

// Whether this save is the one that took it away.
static bool has_just_gone(const Definition *definition) {
  return definition->is_orphan ? !definition->is_explained : definition->former_file_use == FILE_IN_USE;
}

static bool by_unique_name(const MatchInput *input, const Definition *before, const Definition *now) {
  return definitions_share_name(before, now) && (has_telling_name(before) || has_just_gone(before)) &&
         share_members(before, now) && !is_name_taken(&input->kept, before, now);
}

// Among the namesakes of one file, such as the classes that a loop makes: how many there are, and which it is.
static int rank_in_group(const DefinitionList *list, const Definition *member, int *size) {
  int rank = 0;
  for (int i = 0; i < list->count; i++) {
    const Definition *other = list->items[i];
    if (other->run != member->run || other->successor || other->predecessor || !definitions_share_name(other, member))
      continue;
    ++*size;
    rank += other->position < member->position;
  }
  return rank;
}

// A name that is still in use is not given up for weaker evidence. What was cut from a file may be pasted later under
// another name, but the classes of a file that went in an earlier save do not come back so.
static bool may_be_renamed(const MatchInput *input, const Definition *before, const Definition *now) {
  return (before->is_orphan || has_just_gone(before)) && !is_name_taken(&input->fresh, before, NULL) &&
         !is_name_taken(&input->gone, now, NULL);
}

static bool by_identical_code(const MatchInput *input, const Definition *before, const Definition *now) {
  return are_identical(before, now) && (definitions_share_file(before, now) || share_most_code(before, now)) &&
         may_be_renamed(input, before, now);
}

static bool by_export(const MatchInput *input, const Definition *before, const Definition *now) {
  return share_export(before, now) && definitions_share_file(before, now) && share_members(before, now) &&
         may_be_renamed(input, before, now);
}

static bool by_most_code(const MatchInput *input, const Definition *before, const Definition *now) {
  return share_most_code(before, now) && may_be_renamed(input, before, now);
}

static bool by_lineage(const MatchInput *input, const Definition *before, const Definition *now) {
  (void)input;
  return before->lineage == now->lineage;
}

// This settles an earlier save's ambiguity, once all but one of the namesakes are gone. It also follows a renamed file
// that a function has required since.
static bool by_last_namesake(const MatchInput *input, const Definition *before, const Definition *now) {
  return (before->is_explained || before->file_use == FILE_DELETED) && now->first_run > before->run &&
         (by_name_and_most_code(input, before, now) || by_unique_name(input, before, now));
}

static bool is_copy(const MatchInput *input, const Definition *copy, const Definition *original) {
  return by_name_and_most_code(input, original, copy) ||
         (has_telling_name(copy) && by_unique_name(input, copy, original));
}

// Namesakes that one file returns under different keys, as a loop makes them, are different classes.
static bool have_other_keys(const Definition *a, const Definition *b) {
  return a->export_key && b->export_key && a->export_key != b->export_key && !a->is_result && !b->is_result &&
         definitions_share_file(a, b) && definitions_share_name(a, b);
}

static bool may_pair(const Definition *before, const Definition *now) {
  return before->kind == now->kind && !before->successor && !now->predecessor && !have_other_keys(before, now) &&
         (now->file_use == FILE_IN_USE || definitions_share_file(before, now));
}

// NULL unless there is exactly one.
static Definition *only_candidate(const MatchInput *input, const Definition *before, const DefinitionList *list,
                                  Evidence *evidence) {
  Definition *found = NULL;
  for (int i = 0; i < list->count; i++) {
    if (!may_pair(before, list->items[i]) || !evidence(input, before, list->items[i])) continue;
    if (found) return NULL;
    found = list->items[i];
  }
  return found;
}

static bool has_rival(const MatchInput *input, const Definition *before, const Definition *now, Evidence *evidence) {
  for (int i = 0; i < input->gone.count; i++) {
    const Definition *other = input->gone.items[i];
    if (other != before && may_pair(other, now) && evidence(input, other, now)) return true;
  }
  return false;
}

static void pair(Definition *before, Definition *now) {
  before->successor = now;
  now->predecessor = before;
  now->lineage = before->lineage;
}

// A file that has stayed on the disk for a save or more without being required may be one that a function requires.
static bool may_be_in_use(const Definition *definition) {
  return !definition->is_orphan && definition->file_use == FILE_UNUSED && !has_just_gone(definition);
}

static void match_by(const MatchInput *input, Evidence *evidence) {
  for (int i = 0; i < input->gone.count; i++) {
    Definition *before = input->gone.items[i];
    Definition *now = may_be_in_use(before) ? NULL : only_candidate(input, before, &input->fresh, evidence);
    if (now && !has_rival(input, before, now, evidence)) pair(before, now);
  }
}

// Namesakes that nothing else tells apart keep their order, if their file still makes as many of them.
static void match_by_order(const MatchInput *input) {
  for (int i = 0; i < input->gone.count; i++) {
    Definition *before = input->gone.items[i];
    for (int j = 0; j < input->fresh.count && !before->successor; j++) {
      Definition *now = input->fresh.items[j];
      if (!may_pair(before, now) || !definitions_share_file(before, now) || !definitions_share_name(before, now))
        continue;
      int sizes[2] = {0, 0};
      bool has_same_rank =
          rank_in_group(&input->gone, before, &sizes[0]) == rank_in_group(&input->fresh, now, &sizes[1]);
      if (sizes[0] != sizes[1]) break;
      if (has_same_rank) pair(before, now);
    }
  }
}

static bool is_same_code(const Definition *a, const Definition *b) {
  return share_most_code(a, b) || (a->signature->count > 0 && are_identical(a, b));
}

// Gives what it was before, if it has been made again in place with mostly other code.
static bool is_rewritten(const Definition *definition, Definition *before) {
  if (!definition->former_signature) return false;
  *before = *definition;
  before->signature = definition->former_signature;
  return !is_same_code(before, definition);
}

bool match_has_better_heir(const MatchInput *input, const Definition *remade) {
  Definition before, unused;
  if (!is_rewritten(remade, &before)) return false;
  const DefinitionList *const lists[] = {&input->fresh, &input->kept};
  for (size_t list = 0; list < COUNT_OF(lists); list++) {
    for (int i = 0; i < lists[list]->count; i++) {
      const Definition *other = lists[list]->items[i];
      if (other->kind == before.kind && definitions_share_name(&before, other) && is_same_code(&before, other) &&
          (other->is_new || is_rewritten(other, &unused)))
        return true;
    }
  }
  return false;
}

static int compare_age(const void *first, const void *second) {
  const Definition *a = *(Definition *const *)first, *b = *(Definition *const *)second;
  return a->run != b->run ? a->run - b->run : a->position - b->position;
}

void match_definitions(const MatchInput *input) {
  stable_sort((void *)input->gone.items, (size_t)input->gone.count, sizeof(Definition *), compare_age);
  stable_sort((void *)input->fresh.items, (size_t)input->fresh.count, sizeof(Definition *), compare_age);
  match_by(input, by_name_and_export);
  match_by(input, by_name_and_identical_code);
  match_by(input, by_name_and_most_code);
  match_by(input, by_unique_name);
  match_by_order(input);
  match_by(input, by_identical_code);
  match_by(input, by_export);
  match_by(input, by_most_code);
  for (int i = 0; i < input->gone.count; i++) {
    Definition *before = input->gone.items[i];
    if (!before->successor) before->successor = only_candidate(input, before, &input->kept, by_lineage);
    if (!before->successor) before->successor = only_candidate(input, before, &input->kept, by_last_namesake);
  }
  for (int i = 0; i < input->fresh.count; i++) {
    Definition *copy = input->fresh.items[i];
    const Definition *original = copy->predecessor ? NULL : only_candidate(input, copy, &input->kept, is_copy);
    if (original) copy->lineage = original->lineage;
  }
}
