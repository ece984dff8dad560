#include "words.h"

#include <stdio.h>
#include <string.h>

const char *const words[WORD_COUNT][LANGUAGE_COUNT] = {
    [WORD_LANGUAGE_TAG] = {"en", "ar", "ja"},
    [WORD_OWN_NAME] = {"English", "العربية", "日本語"},
    [WORD_PAD_KEYS] =
        {NULL, "ابتثجحخدذر\nزسشصضطظعغف\nقكلمنهويةى\nءأإآؤئ",
         "アカサタナハマヤラワ\nイキシチニヒミ リヲ\nウクスツヌフムユルン\n"
         "エケセテネヘメ レー\nオコソトノホモヨロッ\f"
         "ガザダバパァャ\nギジヂビピィ\nグズヅブプゥュ\nゲゼデベペェ\nゴゾドボポォョ"},
    [WORD_KEY_PROMPT] = {"Press a key", "اضغط مفتاحًا", "キーを押す"},
    [WORD_PAD_PROMPT] = {"Press a button", "اضغط زرًا", "ボタンを押す"},
    [WORD_STICK] = {"Stick left", "العصا لليسار", "スティック左"},
    {"Stick right", "العصا لليمين", "スティック右"},
    {"Stick up", "العصا للأعلى", "スティック上"},
    {"Stick down", "العصا للأسفل", "スティック下"},
    [WORD_TITLE] = {"Lantern", "الفانوس", "ランタン"},
    [WORD_PLAY] = {"Play", "العب", "はじめる"},
    [WORD_OPTIONS] = {"Options", "الخيارات", "設定"},
    [WORD_QUIT] = {"Quit", "خروج", "終了"},
    [WORD_BACK] = {"Back", "رجوع", "戻る"},
    [WORD_WHO] = {"Who carries the lantern?", "من يحمل الفانوس؟", "ランタンを運ぶのは？"},
    [WORD_NAME] = {"Name", "الاسم", "名前"},
    [WORD_START] = {"Start", "ابدأ", "スタート"},
    [WORD_LEVELS] = {"Levels", "المراحل", "ステージ"},
    {"Dusk Wood", "غابة الغسق", "たそがれの森"},
    {"Glimmer Cave", "كهف البريق", "きらめきの洞窟"},
    {"The Lighthouse", "المنارة", "灯台"},
    [WORD_PAUSED] = {"Paused", "إيقاف مؤقت", "ポーズ"},
    [WORD_RESUME] = {"Resume", "متابعة", "再開"},
    [WORD_TO_LAMP] = {"Back to the last lamp", "العودة إلى آخر مصباح", "最後の街灯へ戻る"},
    [WORD_RESTART] = {"Start again", "ابدأ من جديد", "やり直す"},
    [WORD_TO_TITLE] = {"Back to the title", "القائمة الرئيسية", "タイトルへ戻る"},
    [WORD_LANGUAGE] = {"Language", "اللغة", "言語"},
    [WORD_MUSIC] = {"Music", "الموسيقى", "音楽"},
    [WORD_EFFECTS] = {"Effects", "المؤثرات", "効果音"},
    [WORD_FULLSCREEN] = {"Fullscreen", "ملء الشاشة", "フルスクリーン"},
    [WORD_CONTROLS] = {"Controls", "التحكم", "操作"},
    [WORD_LEFT] = {"Left", "يسار", "左"},
    [WORD_RIGHT] = {"Right", "يمين", "右"},
    [WORD_JUMP] = {"Jump", "قفز", "ジャンプ"},
    [WORD_DASH] = {"Dash", "اندفاع", "ダッシュ"},
    [WORD_DROP] = {"Drop down", "نزول", "降りる"},
    [WORD_RESET] = {"Reset controls", "إعادة ضبط التحكم", "操作をリセット"},
    [WORD_LIT] = {"The beacon is lit", "أُضيئت الشعلة", "かがり火がともった"},
    [WORD_ALL_LIT] = {"The lighthouse shines again", "عادت المنارة تضيء", "灯台に光が戻った"},
    [WORD_THANKS] = {"The ships will find their way home. Thank you, {}.",
                     "ستجد السفن طريقها إلى الميناء. شكرًا يا {}.",
                     "これで船は港へ帰れます。ありがとう、{}。"},
    [WORD_TIME] = {"Time", "الوقت", "タイム"},
    [WORD_BEST] = {"Best", "الأفضل", "ベスト"},
    [WORD_RECORD] = {"New best", "رقم قياسي", "新記録"},
    [WORD_FIREFLIES] = {"Fireflies", "اليراعات", "ホタル"},
    [WORD_NEXT] = {"Next level", "المرحلة التالية", "次のステージ"},
    [WORD_SAVE_TROUBLE] = {"Trouble with the save", "مشكلة في الحفظ", "セーブデータのエラー"},
    [WORD_HINT_JUMP] = {"{} jumps. Hold it to go higher.", "اقفز بـ {}. أطل الضغط لتعلو أكثر.",
                        "{} でジャンプ。長押しで高く。"},
    [WORD_HINT_DASH] = {"Too far? Jump, then dash with {}.", "بعيدة؟ اقفز ثم اندفع بـ {}.",
                        "遠いときは、ジャンプして {} でダッシュ。"},
    [WORD_HINT_STOMP] = {"Land on beetles. Lamps keep your place.",
                         "اقفز فوق الخنافس. المصابيح تحفظ مكانك.",
                         "虫は踏んで倒そう。街灯から再開できる。"},
    [WORD_HINT_CRATE] = {"A crate makes a good step.", "ادفع الصندوق واصعد عليه.",
                         "木箱を押して足場にしよう。"},
    [WORD_HINT_RUBBLE] = {"A dash with {} breaks cracked stone.",
                          "اندفع بـ {} لتكسر الحجر المتصدع.",
                          "ひび割れた石は {} のダッシュで壊せる。"},
    [WORD_HINT_WISP] = {"Blue flames lift you, and give your dash back.",
                        "اللهب الأزرق يرفعك ويعيد إليك الاندفاع.",
                        "青い炎に触れると、もう一度ダッシュできる。"},
};

struct phrase phrase_with(const char *pattern, const char *value) {
    struct phrase phrase;
    const char *place = strstr(pattern, "{}");
    if (place) {
        /* Between Unicode's first strong isolate and its end. */
        snprintf(phrase.text, sizeof phrase.text, "%.*s\u2068%s\u2069%s", (int)(place - pattern),
                 pattern, value, place + 2);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%s", pattern);
    }
    return phrase;
}

struct phrase phrase_of_time(unsigned milliseconds) {
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%u:%02u.%02u", milliseconds / 60000,
             milliseconds / 1000 % 60, milliseconds / 10 % 100);
    return phrase;
}
