#include "limits/address_limits.h"
#include "limits/caller.h"

#include <criterion/criterion.h>

static Network parsed(const char *text)
{
    Network network;
    cr_assert(network_parse(text, &network), "%s", text);
    return network;
}

Test(networks, are_written_back_in_one_form)
{
    static const char *const CASES[][2] = {
        {"192.0.2.7", "192.0.2.7"},       {"192.0.2.7/32", "192.0.2.7"},
        {"10.200.3.4/9", "10.128.0.0/9"}, {"1.2.3.4/0", "0.0.0.0/0"},
        {"::ffff:1.2.3.4", "1.2.3.4"},    {"2001:DB8:0::ff/121", "2001:db8::80/121"}};
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        char text[NETWORK_TEXT_SIZE];
        network_format(parsed(CASES[i][0]), text);
        cr_assert_str_eq(text, CASES[i][1]);
    }
}

Test(networks, refuse_what_is_not_an_address)
{
    static const char *const CASES[] = {"",           "1.2.3",      "1.2.3.256",  "1.2.3.4/",
                                        "1.2.3.4/33", "1.2.3.4/-1", "1.2.3.4/8x", "::/129",
                                        "1.2.3.4:80", "example.com"};
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++)
        cr_assert_not(network_parse(CASES[i], &(Network){0}), "%s", CASES[i]);
}

Test(networks, overlap_only_within_their_own_family)
{
    cr_assert(networks_overlap(parsed("10.0.0.0/9"), parsed("10.127.255.255")));
    cr_assert_not(networks_overlap(parsed("10.0.0.0/9"), parsed("10.128.0.0")));
    cr_assert_not(networks_overlap(parsed("::/0"), parsed("10.0.0.1")));
    cr_assert_not(networks_overlap(parsed("0.0.0.0/0"), parsed("2001:db8::1")));
}

Test(networks, a_forwarded_address_is_believed_only_from_trusted_proxies)
{
    static const char *const CASES[][3] = {
        {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
        {"10.0.0.1", "", "10.0.0.1"},
        {"10.0.0.1", "198.51.100.1, 198.51.100.2", "198.51.100.2"},
        {"10.0.0.1", "198.51.100.1,198.51.100.2 , 10.0.0.2,", "198.51.100.2"},
        {"10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"},
        {"10.0.0.1", "198.51.100.0/24", "10.0.0.1"},
        {"10.0.0.1", "198.51.100.1:50312", "198.51.100.1"},
        {"10.0.0.1", "[2001:db8::1]:50312", "2001:db8::1"}};
    Network proxies = parsed("10.0.0.0/8");
    HostDef def = {.trusted_proxies = &proxies, .trusted_proxy_count = 1};
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        Caller caller = caller_behind_proxies(&def, parsed(CASES[i][0]), CASES[i][1]);
        cr_assert_str_eq(caller.address, CASES[i][2]);
    }
}

Test(networks, a_busy_address_is_remembered_however_many_others_come_and_go)
{
    static AddressTable addresses;
    Network busy = parsed("192.0.2.1");
    address_table_find(&addresses, busy, 1)->joins.spent = 7;
    for (uint32_t other = 2; other < 100000; other++) {
        cr_assert_eq(address_table_find(&addresses, network_of_ipv4(other), other)->joins.spent, 0);
        if (other % 10 == 0)
            address_table_find(&addresses, busy, other);
    }
    cr_assert_eq(address_table_find(&addresses, busy, 100000)->joins.spent, 7);
}
