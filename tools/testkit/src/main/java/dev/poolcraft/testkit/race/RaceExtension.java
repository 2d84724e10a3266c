package dev.poolcraft.testkit.race;

import org.junit.jupiter.api.extension.Extension;

final class RaceExtension implements Extension {}
