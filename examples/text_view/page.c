#include "page.h"

#include <stdio.h>
#include <string.h>

typedef struct passage {
    const char *heading, *text;
} passage;

static const char title[] = "Text in any language, from one call\n";

static const passage passages[] = {
    {"English", "The fox ran to the lighthouse and found five stars. Café, naïve, Straße, Việt."},
    {"Русский", "Лиса добежала до маяка и нашла пять звёзд."},
    {"Ελληνικά", "Η αλεπού έτρεξε στον φάρο και βρήκε πέντε αστέρια."},
    {"العربية", "ركض الثعلب إلى المنارة (Level 3) ووجد 25 نجمة، ثم ضغط على زر Enter ليبدأ المرحلة "
                "التالية قبل غروب الشمس."},
    {"עברית", "השועל רץ אל המגדלור (Level 3) ומצא 25 כוכבים, ואז לחץ על Enter כדי להתחיל."},
    {"हिन्दी", "लोमड़ी प्रकाशस्तंभ तक दौड़ी और उसे द्वीप के किनारे पाँच सितारे मिले।"},
    {"தமிழ்", "நரி கலங்கரை விளக்கத்திற்கு ஓடியது."},
    {"ไทย", "สุนัขจิ้งจอกวิ่งไปที่ประภาคารและพบดาวห้าดวงที่ริมทะเลก่อนพระอาทิตย์ตก"},
    {"中文", "狐狸跑到灯塔前，说：“我找到了五颗星星！”"},
    {"日本語", "キツネは灯台まで走って、「星を五つ見つけた！」と言いました。"},
    {"한국어", "여우는 등대까지 달려가 별 다섯 개를 찾았습니다."},
    {"Emoji", "\U0001F98A \u2B50 \U0001F3DD\uFE0F "
              "\U0001F468\u200D\U0001F469\u200D\U0001F467\u200D\U0001F466 "
              "\U0001F469\U0001F3FD\u200D\U0001F680 \U0001F44D\U0001F3FF "
              "\U0001F3F3\uFE0F\u200D\U0001F308 "
              "\U0001F1E7\U0001F1F7 \U0001F1EF\U0001F1F5 \U0001F1F0\U0001F1EA "
              "3\uFE0F\u20E3"},
};

ce_result page_create(ce_context *context, ce_text_style style, ce_text_layout *layout) {
    char text[4096];
    ce_text_span spans[1 + CE_COUNT_OF(passages)];
    size_t length = (size_t)snprintf(text, sizeof text, "%s", title);
    spans[0] = (ce_text_span){.end = length, .scale = 1.8f};
    for (size_t i = 0; i < CE_COUNT_OF(passages); i++) {
        spans[i + 1] = (ce_text_span){.start = length,
                                      .end = length + strlen(passages[i].heading),
                                      .has_color = true,
                                      .color = ce_color_hex(0xFFAB57)};
        length += (size_t)snprintf(text + length, sizeof text - length, "%s   %s\n",
                                   passages[i].heading, passages[i].text);
    }
    style.spans = spans;
    style.span_count = CE_COUNT_OF(spans);
    style.line_height = 1.9f;
    return ce_text_layout_create(context, text, length, &style, layout);
}
