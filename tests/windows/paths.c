/* What is particular to Windows about paths and files. */
#include <windows.h>

#include "os/content.h"
#include "os/path.h"
#include "os/win32/system.h"
#include "support/scratch.h"
#include "support/test.h"

#include <ce/assets/file_source.h>

#include <wchar.h>

static void drives_and_both_slashes_are_understood(void **state) {
    static const char *const joins[][3] = {
        {"C:/a", "D:\\b", "D:\\b"},
        {"C:\\a\\", "b", "C:\\a\\b"},
        {"C:\\a", "b", "C:\\a/b"},
        {"C:/a", "\\\\server\\share", "\\\\server\\share"},
    };
    ce_path path;
    for (size_t i = 0; i < CE_COUNT_OF(joins); i++) {
        assert_ok(ce_path_join(joins[i][0], joins[i][1], &path));
        assert_string_equal(path.text, joins[i][2]);
    }
    assert_string_equal(cei_path_last_part("C:\\a/b\\c.exe"), "c.exe");
}

/* None of these is opened. */
static void each_form_of_path_is_spelled_for_the_system_and_back(void **state) {
    static const struct {
        const char *given, *absolute;
        const wchar_t *wide;
    } forms[] = {
        {"C:\\a/./b\\..\\é", "C:/a/é", L"\\\\?\\C:\\a\\é"},
        {"\\\\?\\C:\\a", "C:/a", L"\\\\?\\C:\\a"},
        {"\\\\server\\share/a", "//server/share/a", L"\\\\?\\UNC\\server\\share\\a"},
        {"//server/share/a", "//server/share/a", L"\\\\?\\UNC\\server\\share\\a"},
        {"\\\\?\\UNC\\server\\share\\a", "//server/share/a", L"\\\\?\\UNC\\server\\share\\a"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(forms); i++) {
        ce_path path;
        cei_wide_path wide;
        assert_ok(ce_path_absolute(forms[i].given, &path));
        assert_string_equal(path.text, forms[i].absolute);
        assert_int_equal(cei_path_widen(forms[i].given, &wide), 0);
        assert_int_equal(wcscmp(wide.text, forms[i].wide), 0);
    }
}

static void an_asset_on_the_network_stays_there(void **state) {
    ce_path path;
    assert_ok(ce_path_resolve("\\\\server\\share\\maps\\a.tmx", "../b.png", &path));
    assert_string_equal(path.text, "//server/share/b.png");
}

static ce_result keep_name(void *kept, const char *name) {
    return ce_path_join("", name, kept);
}

static void a_long_path_in_any_script_works(void **state) {
    ce_path folder = test_scratch_path("長い"), path, listed = {""};
    for (int i = 0; i < 12; i++) {
        const size_t used = strlen(folder.text);
        ce_copy_name(folder.text + used, sizeof folder.text - used,
                     "\\a folder with a name of forty characters");
    }
    assert_ok(ce_folder_create(folder.text));
    assert_ok(ce_path_join(folder.text, "🙂 мир", &path));
    assert_ok(ce_file_write(path.text, "a\nb\r\n\x1A", 6));
    assert_content(path.text, "a\nb\r\n\x1A");
    assert_ok(ce_folder_list(folder.text, keep_name, &listed));
    assert_string_equal(listed.text, "🙂 мир");
    assert_ok(ce_file_remove(path.text));
    assert_fails(ce_file_write("\xFF", "", 0), CE_ERROR_IO, "cannot write");
}

static HANDLE hold(const char *path, DWORD shared) {
    cei_wide_path wide;
    assert_int_equal(cei_path_widen(path, &wide), 0);
    HANDLE file = CreateFileW(wide.text, GENERIC_READ, shared, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

static DWORD WINAPI let_go_soon(void *file) {
    Sleep(100);
    return CloseHandle(file);
}

static void hold_briefly(const char *path) {
    CloseHandle(CreateThread(NULL, 0, let_go_soon, hold(path, 0), 0, NULL));
}

static void a_file_that_a_scanner_holds_is_waited_for(void **state) {
    const ce_path path = test_scratch_path("scanned");
    assert_ok(ce_file_write(path.text, "old", 3));
    hold_briefly(path.text);
    assert_ok(ce_file_write(path.text, "new", 3));
    hold_briefly(path.text);
    assert_content(path.text, "new");
    hold_briefly(path.text);
    assert_ok(ce_file_remove(path.text));
    assert_int_equal(ce_file_get_stamp(path.text), 0);
}

static ce_result refuse_draft(void *unused, const char *name) {
    return strcmp(name, "save") == 0 ? CE_OK : ce_fail(CE_ERROR_FAILED, "'%s' was left", name);
}

static void one_that_is_held_for_good_keeps_its_content(void **state) {
    const ce_path folder = test_scratch_path("held"), path = test_scratch_path("held/save");
    assert_ok(ce_folder_create(folder.text));
    assert_ok(ce_file_write(path.text, "old", 3));
    HANDLE file = hold(path.text, FILE_SHARE_READ);
    assert_fails(ce_file_write(path.text, "new", 3), CE_ERROR_IO, "held/save");
    CloseHandle(file);
    assert_content(path.text, "old");
    assert_ok(ce_folder_list(folder.text, refuse_draft, NULL));
}

static void a_device_is_written_directly(void **state) {
    ce_path path;
    assert_ok(ce_path_absolute("NUL", &path));
    assert_ok(ce_file_write(path.text, "gone", 4));
    assert_fails(ce_file_read(NULL, "NUL", 9, &(ce_bytes){0}), CE_ERROR_IO, "not a regular file");
}

static void names_that_windows_refuses_are_escaped(void **state) {
    static const char *const names[][2] = {
        {"Jeu d'été 2", "Jeu d'été 2"},
        {"Who: Me?", "Who%3A Me%3F"},
        {"Inc.", "Inc%2E"},
        {"CON", "%43ON"},
        {"com1.x", "%63om1.x"},
        {"Conan", "Conan"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) {
        ce_path path;
        assert_ok(ce_path_join_name(test_scratch_path("").text, names[i][0], &path));
        assert_string_equal(cei_path_last_part(path.text), names[i][1]);
        assert_ok(ce_folder_create(path.text));
    }
}

static void the_data_folder_is_the_roaming_one(void **state) {
    ce_path path;
    SetEnvironmentVariableW(L"APPDATA", L"D:\\Zoë\\data");
    assert_ok(ce_path_data_folder(&path));
    assert_string_equal(path.text, "D:/Zoë/data");
    SetEnvironmentVariableW(L"APPDATA", NULL);
    assert_ok(ce_path_data_folder(&path));
    assert_contains(path.text, "/AppData/Roaming");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drives_and_both_slashes_are_understood),
        cmocka_unit_test(each_form_of_path_is_spelled_for_the_system_and_back),
        cmocka_unit_test(an_asset_on_the_network_stays_there),
        cmocka_unit_test(a_long_path_in_any_script_works),
        cmocka_unit_test(a_file_that_a_scanner_holds_is_waited_for),
        cmocka_unit_test(one_that_is_held_for_good_keeps_its_content),
        cmocka_unit_test(a_device_is_written_directly),
        cmocka_unit_test(names_that_windows_refuses_are_escaped),
        cmocka_unit_test(the_data_folder_is_the_roaming_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
