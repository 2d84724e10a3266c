package dev.poolcraft.testkit.sample.ctl;

/** Public by mistake. */
public class CtlBits {}
