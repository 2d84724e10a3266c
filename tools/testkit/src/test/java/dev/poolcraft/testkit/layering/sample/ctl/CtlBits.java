package dev.poolcraft.testkit.layering.sample.ctl;

/** Public by mistake. */
public class CtlBits {}
