INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "coupons"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "shop"}}
