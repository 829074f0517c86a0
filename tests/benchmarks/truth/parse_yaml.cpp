/* Parses a made-up inventory with yaml-cpp, and counts its scalars. */
#include <iostream>
#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

struct ScalarCounter : YAML::EventHandler {
    using Mark = const YAML::Mark &;
    using Text = const std::string &;

    void OnDocumentStart(Mark) override {}
    void OnDocumentEnd() override {}
    void OnNull(Mark, YAML::anchor_t) override {}
    void OnAlias(Mark, YAML::anchor_t) override {}
    void OnSequenceStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnMapEnd() override {}
    void OnScalar(Mark, Text, YAML::anchor_t, Text) override
    {
        scalars++;
    }

    long scalars = 0;
};

int main()
{
    std::ostringstream inventory;
    ScalarCounter counter;

    for (int i = 0; i < 2000; i++)
        inventory << "- id: " << i << "\n  name: \"part number " << i * 7 << "\"\n  sizes: [1, 2.5, "
                  << i % 13 << "]\n  note: |\n    kept on shelf " << i % 40 << "\n    of the east room\n";
    for (int round = 0; round < 100; round++) {
        std::istringstream text(inventory.str());
        YAML::Parser(text).HandleNextDocument(counter);
    }
    std::cout << counter.scalars << '\n';
}
