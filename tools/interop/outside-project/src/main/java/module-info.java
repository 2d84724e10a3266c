module com.example {
    requires dev.poolcraft;
}
