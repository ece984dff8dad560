#include "modules/assets/depot.h"

#define ENTRY(id, text) "msgid \"" id "\"\nmsgstr \"" text "\"\n"
#define COINS "msgid \"{n} coin\" msgid_plural \"{n} coins\" "

static ce_translations *words;

static void begin(const char *path) {
    depot_begin((rig_desc){.runtime.timing.step_ns = 100 * CE_MILLISECOND},
                &(ce_assets_desc){.hot_reload = true});
    assert_ok(as_simulation(ce_translations_create(assets, path, NULL, &words)));
}

static void set_language(const char *tag) {
    assert_ok(as_simulation(ce_translations_set_language(words, tag)));
}

#define assert_says(text, translated) assert_string_equal(ce_translate(words, text), translated)

static void a_text_comes_from_the_region_then_the_language_then_the_game(void **state) {
    depot_put("chain/pt_BR.po", ENTRY("Bus", "Ônibus"));
    depot_put("chain/pt-PT.po", ENTRY("Play", "Joga"));
    depot_put("chain/pt.po", ENTRY("Bus", "Autocarro")
                                 ENTRY("Play", "Jogar") "msgctxt \"stage\"\n" ENTRY("Play", "Peça")
                                     ENTRY("", "Plural-Forms: nplurals=2; plural=n>1;") COINS
              "msgstr[0] \"{n} moeda\" msgstr[1] \"{n} moedas\"");
    begin("chain/{language}.po");
    assert_says("Bus", "Bus");
    assert_string_equal(ce_translate_plural(words, "{n} coin", "{n} coins", 0), "{n} coins");

    set_language("pt-BR");
    assert_string_equal(ce_translations_get_language(words), "pt-BR");
    assert_says("Bus", "Ônibus");
    assert_says("Play", "Jogar");
    assert_says("Quit", "Quit");
    assert_says("", "");
    assert_string_equal(ce_translate_in(words, "stage", "Play"), "Peça");
    assert_string_equal(ce_translate_in(words, "music", "Play"), "Play");
    assert_string_equal(ce_translate_plural(words, "{n} coin", "{n} coins", -1), "{n} moeda");
    assert_string_equal(ce_translate_plural(words, "{n} coin", "", INT64_MIN), "{n} moedas");
    assert_string_equal(CE_TRANSLATE_PLURAL(words, "{n} coin", "{n} coins", 0, {"n", .number = 0}),
                        "0 moeda");

    const char *kept = ce_translate(words, "Bus");
    set_language("pt_PT.UTF-8");
    assert_says("Play", "Joga");
    set_language("pt-AO");
    assert_string_equal(ce_translations_get_language(words), "pt");
    set_language("en-GB");
    assert_says("Play", "Play");
    assert_string_equal(kept, "Ônibus");
    assert_string_equal(ce_translate(NULL, "Play"), "Play");
    rig_end();
}

static void a_tag_with_a_script_also_finds_the_file_of_its_region(void **state) {
    depot_put("script/zh_Hans.po", ENTRY("Bus", "by script"));
    depot_put("script/zh_CN.po", ENTRY("Bus", "by region") ENTRY("Play", "by region"));
    depot_put("script/zh.po", ENTRY("Play", "by language") ENTRY("Quit", "by language"));
    begin("script/{language}.po");
    set_language("zh-Hans-CN");
    assert_says("Bus", "by script");
    assert_says("Play", "by region");
    assert_says("Quit", "by language");
    rig_end();
}

static void a_game_that_is_written_for_a_region_keeps_its_own_words(void **state) {
    depot_put("own/pt.po", ENTRY("Ônibus", "Autocarro"));
    begin("own/{language}.po");
    assert_ok(as_simulation(ce_translations_create(assets, "own/{language}.po", "pt-BR", &words)));
    assert_says("Ônibus", "Ônibus");
    set_language("pt-PT");
    assert_says("Ônibus", "Autocarro");
    assert_string_equal(ce_translations_get_language(words), "pt");
    rig.expects_complaints = true;
    set_language("de");
    assert_says("Ônibus", "Ônibus");
    assert_string_equal(ce_translations_get_language(words), "pt-BR");
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static void a_value_stays_text(void **state) {
    depot_put("values/ar/game.po", ENTRY("{a} and {b}", "{b} و{a}"));
    begin("values/{language}/game.po");
    assert_string_equal(CE_TRANSLATE(words, "{a} and {b}", {"a", "{b}%s"}, {"b", "{{"}),
                        "{b}%s and {{");
    assert_false(ce_translations_is_right_to_left(words));
    set_language("ar-EG");
    assert_true(ce_translations_is_right_to_left(words));
    assert_string_equal(CE_TRANSLATE(words, "{a} and {b}", {"a", "{b}"}, {"b", .number = 2}),
                        "2 و\u2068{b}\u2069");

    static char long_name[CE_PHRASE_SIZE + 1];
    memset(long_name, 'x', CE_PHRASE_SIZE);
    rig.expects_complaints = true;
    assert_int_equal(strlen(CE_TRANSLATE(words, "{a}", {"a", long_name})), CE_PHRASE_SIZE - 1);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static void markup_takes_a_translated_template(void **state) {
    depot_put("markup/de.po", ENTRY("Hi, [u]{name}[/u]", "[u]{name}[/u], hallo"));
    begin("markup/{language}.po");
    set_language("de");
    ce_markup markup = {0};
    assert_ok(ce_markup_read(rig.context, ce_translate(words, "Hi, [u]{name}[/u]"),
                             &(ce_markup_desc){&(ce_text_value){"name", "[b]Ann"}, 1}, &markup));
    assert_string_equal(markup.text, "[b]Ann, hallo");
    assert_int_equal(markup.span_count, 1);
    ce_markup_free(&markup);
    rig_end();
}

static void keys_take_their_names_from_the_games_own_file(void **state) {
    depot_put("keys/en.po", ENTRY("hello", "Hello, {name}") ENTRY("bye", "Bye, {name}"));
    depot_put("keys/de.po", ENTRY("hello", "Hallo, {name}") ENTRY("bye", "Tschüss, {Name}"));
    begin("keys/{language}.po");
    assert_says("hello", "Hello, {name}");
    assert_int_equal(rig.complaints, 0);
    rig.expects_complaints = true;
    set_language("de");
    assert_says("hello", "Hallo, {name}");
    assert_says("bye", "Bye, {name}");
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static void a_damaged_or_missing_language_ends_no_game(void **state) {
    depot_put("bad/fr_CA.po", "msgid \"Play");
    depot_put("bad/fr.po", ENTRY("Play", "Jouer"));
    begin("bad/{language}.po");
    rig.expects_complaints = true;
    set_language("fr-CA");
    assert_says("Play", "Jouer");
    assert_int_equal(rig.complaints, 1);
    set_language("../fr");
    assert_says("Play", "Jouer");
    assert_int_equal(rig.complaints, 2);
    set_language("he");
    assert_string_equal(ce_translations_get_language(words), "en");
    assert_int_equal(rig.complaints, 3);
    assert_fails(as_simulation(ce_translations_create(assets, "fr.po", NULL, &words)),
                 CE_ERROR_ARGUMENT, "has no {language}");
    rig_step(2);
    rig_end();
}

static void edits_show_and_no_text_dangles(void **state) {
    depot_put("edits/es.po", ENTRY("Play", "Jugar"));
    begin("edits/{language}.po");
    set_language("es-MX");
    const char *first = ce_translate(words, "Play");
    const uint32_t revision = ce_translations_get_revision(words);
    depot_put("edits/es.po", ENTRY("Play", "Juega"));
    test_await((rig_step(1), ce_translations_get_revision(words) != revision));
    assert_says("Play", "Juega");

    rig.expects_complaints = true;
    depot_put("edits/es.po", "msgid \"Play\" msgstr");
    test_await((rig_step(1), rig.complaints == 1));
    assert_says("Play", "Juega");

    depot_put("edits/es-MX.po", ENTRY("Play", "Órale"));
    test_await((rig_step(1), strcmp(ce_translate(words, "Play"), "Órale") == 0));
    assert_string_equal(first, "Jugar");
    rig_end();
}

typedef struct visitor {
    const char *languages[2]; /* At the start, and from the third update. */
    int updates;
    char said[64];
} visitor;

static ce_result start(void *self, ce_context *context) {
    CE_TRY(ce_assets_create(context, NULL, &assets));
    CE_TRY(ce_translations_create(assets, depot_path("runs/{language}.po").text, "en", &words));
    return ce_translations_set_language(words, ((visitor *)self)->languages[0]);
}

static ce_result update(void *self, ce_tick *tick) {
    visitor *v = self;
    if (++v->updates == 3) CE_TRY(ce_translations_set_language(words, v->languages[1]));
    const size_t length = strlen(v->said);
    ce_copy_name(v->said + length, sizeof v->said - length, ce_translate(words, "Yes"));
    return CE_OK;
}

static ce_result play(visitor *v, ce_context_desc context, ce_run_mode mode) {
    context.clock.now = rig_real_time;
    assert_ok(rig_create(&(rig_desc){.context = context,
                                     .runtime = {mode, .tick_limit = 4},
                                     .hooks = {.init_simulation = start, .update = update},
                                     .game = v}));
    const ce_result result = ce_runtime_run(rig.runtime);
    rig_destroy();
    return result;
}

static void a_replay_is_in_the_recorded_languages(void **state) {
    depot_put("runs/fr.po", ENTRY("Yes", "Oui"));
    depot_put("runs/de.po", ENTRY("Yes", "Ja"));
    const ce_path path = depot_path("languages.replay");
    visitor recorded = {{"fr_FR.UTF-8", "de"}}, replayed = {{"de", NULL}};
    assert_ok(play(&recorded, (ce_context_desc){.record_path = path.text}, test_mode(state)));
    assert_ok(play(&replayed, (ce_context_desc){.replay_path = path.text},
                   (ce_run_mode)!test_mode(state)));
    assert_string_equal(recorded.said, "OuiOuiJaJa");
    assert_string_equal(replayed.said, recorded.said);
}

static void a_wrong_name_fails_a_strict_run(void **state) {
    depot_put("runs/it.po", ENTRY("Yes", "Sì, {nome}"));
    visitor v = {{"it"}};
    assert_ok(rig_create(&(rig_desc){.context.strict = true,
                                     .runtime.tick_limit = 1,
                                     .hooks.init_simulation = start,
                                     .game = &v}));
    rig.expects_complaints = true;
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_FORMAT, "it.po:2: the translation of 'Yes'");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_comes_from_the_region_then_the_language_then_the_game),
        cmocka_unit_test(a_tag_with_a_script_also_finds_the_file_of_its_region),
        cmocka_unit_test(a_game_that_is_written_for_a_region_keeps_its_own_words),
        cmocka_unit_test(a_value_stays_text),
        cmocka_unit_test(markup_takes_a_translated_template),
        cmocka_unit_test(keys_take_their_names_from_the_games_own_file),
        cmocka_unit_test(a_damaged_or_missing_language_ends_no_game),
        cmocka_unit_test(edits_show_and_no_text_dangles),
        in_both_modes(a_replay_is_in_the_recorded_languages),
        cmocka_unit_test(a_wrong_name_fails_a_strict_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
