from datetime import timedelta

from django.db import models
from django.db.models.functions import Now


class Coupon(models.Model):
    code = models.TextField(primary_key=True)
    issued = models.DateTimeField(db_default=Now())
    is_used = models.BooleanField(default=False)

    @classmethod
    def redeem(cls, code: str) -> bool:
        fresh = cls.objects.filter(code=code, is_used=False, issued__gt=Now() - timedelta(days=30))
        return fresh.update(is_used=True) == 1
